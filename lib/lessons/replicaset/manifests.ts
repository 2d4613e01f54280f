import { manifestFile, replicaSet } from '../blueprints';

export const WEB_REPLICA_SET = manifestFile(replicaSet(3, { name: 'web', image: 'nginx:v1' }));
