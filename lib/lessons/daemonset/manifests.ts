import { daemonSet, manifestFile } from '../blueprints';

export const FLUENTD_DAEMON_SET = manifestFile(
  daemonSet({ name: 'fluentd', pod: { nodeSelector: { logging: 'enabled' } } }),
);
