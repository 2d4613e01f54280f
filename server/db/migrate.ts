import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { OperatorError } from '../operator-error';
import type { Connection } from './driver';

/** The advisory lock that Prisma's own tools take, so that they and Setpoint also wait for each other. */
const MIGRATION_LOCK = 72707369;

const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

export interface Migration {
  name: string;
  script: string;
}

/** The migrations that ship in the package at `root`, oldest first. */
export function readMigrations(root: string): Migration[] {
  const folder = path.join(root, 'prisma', 'migrations');
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const file = path.join(folder, name, 'migration.sql');
      return existsSync(file) ? [{ name, script: readFileSync(file, 'utf8') }] : [];
    });
}

/** Applies what is missing, all or nothing, and returns its names. Instances that start together take turns. */
export function migrate(connection: Connection, migrations: Migration[]): Promise<string[]> {
  return connection.transaction(async (sql) => {
    await sql.exec(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await sql.exec(HISTORY_TABLE);
    const rows = await sql.query<{ name: string }>(
      'SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL',
    );
    const unknown = rows.find((row) => !migrations.some(({ name }) => name === row.name));
    if (unknown) {
      throw new OperatorError(
        `The database is newer than this version of Setpoint (it has migration ${unknown.name}). Upgrade Setpoint, or restore an older backup.`,
      );
    }
    const missing = migrations.filter(({ name }) => !rows.some((row) => row.name === name));
    for (const { name, script } of missing) {
      await sql.exec(script);
      await sql.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), createHash('sha256').update(script).digest('hex'), name],
      );
    }
    return missing.map(({ name }) => name);
  });
}
