import { stringify } from 'yaml';
import { replicaSet } from '../blueprints';

export const WEB_REPLICA_SET = stringify(replicaSet(3, { name: 'web', image: 'nginx:v1' }));
