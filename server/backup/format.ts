// A backup is gzipped JSON, one value a line: a header; for each table a heading and then its rows; a checksum.
// Rows are objects and all else is an array, so a row is told by its first byte and never parsed here.
import { z } from 'zod';

export const BACKUP_FORMAT = 1;
export const MAGIC = 'setpoint-backup';

/** Every later format must start with these two, so that this release can say that it is too old. */
export const opening = z.tuple([z.literal(MAGIC), z.int()], z.unknown());

export const header = z.tuple([
  z.literal(MAGIC),
  z.literal(BACKUP_FORMAT),
  z.object({ takenAt: z.string(), migrations: z.array(z.string()).min(1) }),
]);

export const mark = z.union([
  z.tuple([z.literal('table'), z.string(), z.array(z.string()).min(1)]),
  z.tuple([z.literal('sha256'), z.string()]),
]);

export type Header = z.infer<typeof header>[2];

/** Some of one table's rows, each as JSON. */
export interface Batch {
  table: string;
  columns: string[];
  rows: string[];
}
