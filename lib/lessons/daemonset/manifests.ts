import { stringify } from 'yaml';
import { daemonSet } from '../blueprints';

export const FLUENTD_DAEMON_SET = stringify(
  daemonSet({ name: 'fluentd', pod: { nodeSelector: { logging: 'enabled' } } }),
);
