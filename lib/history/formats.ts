import type { Cluster } from '@/lib/cluster/model/cluster';
import { StoredFormat } from '@/lib/stored-format';
import type { RowBody } from './history';

export const ROW_FORMAT = new StoredFormat<RowBody>([]);
export const CHECKPOINT_FORMAT = new StoredFormat<Cluster>([]);
