import type { SqlDriverAdapterFactory } from '@prisma/client/runtime/client';

/** Plain SQL, for migrations and for the few queries that every request makes. */
export interface Sql {
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  /** Several statements, with no parameters. */
  exec(script: string): Promise<void>;
}

/** What the embedded database and a Postgres server have in common. */
export interface Connection extends Sql {
  adapter: SqlDriverAdapterFactory;
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
