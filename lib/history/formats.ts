import type { Cluster } from '@/lib/cluster/model/cluster';
import type { RowBody } from './history';

/** Turns the data of one format into that of the next. */
export type Upgrade = (data: unknown) => unknown;

export class NewerFormatError extends Error {
  constructor(found: number, known: number) {
    super(
      `It is in format ${found}, and this Setpoint reads formats up to ${known}. Upgrade Setpoint to open it.`,
    );
  }
}

/** JSON that carries its format's number. A new format adds one step, which runs whenever older data is read. */
export class StoredFormat<Value> {
  readonly current: number;

  constructor(private readonly upgrades: readonly Upgrade[]) {
    this.current = upgrades.length + 1;
  }

  /** JSON escapes NUL and lone surrogates, which a Postgres text column would refuse or mangle. */
  write(data: Value): string {
    return JSON.stringify({ format: this.current, data });
  }

  /** For text that `write` made, in this release or an earlier one. */
  read(text: string): Value {
    const { format, data } = JSON.parse(text) as { format: number; data: unknown };
    return this.upgrade(format, data) as Value;
  }

  upgrade(format: number, data: unknown): unknown {
    if (format > this.current) throw new NewerFormatError(format, this.current);
    return this.upgrades.slice(format - 1).reduce((older, step) => step(older), data);
  }
}

export const ROW_FORMAT = new StoredFormat<RowBody>([]);
export const CHECKPOINT_FORMAT = new StoredFormat<Cluster>([]);
