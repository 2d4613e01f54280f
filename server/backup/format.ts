// A backup is gzipped JSON, one value a line: a header; for each table a heading and then its rows; a checksum.
// Rows are objects and all else is an array, so a row is told by its first byte and never parsed here.
import { z } from 'zod';
import { StoredFormat } from '@/lib/stored-format';

export const MAGIC = 'setpoint-backup';

/** Every format starts with the name and its number, so that an older release can say that it is too old. */
export const opening = z.tuple([z.literal(MAGIC), z.int().min(1)], z.unknown());

export const header = z.object({ takenAt: z.string(), migrations: z.array(z.string()).min(1) });
export type Header = z.infer<typeof header>;

/** Its steps upgrade the header. The rows are upgraded by the migrations that the header does not list. */
export const BACKUP_FORMAT = new StoredFormat<Header>([]);

export const mark = z.union([
  z.tuple([z.literal('table'), z.string(), z.array(z.string()).min(1)]),
  z.tuple([z.literal('sha256'), z.string()]),
]);

/** Some of one table's rows, each as JSON. */
export interface Batch {
  table: string;
  columns: string[];
  rows: string[];
}
