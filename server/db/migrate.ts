import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { OperatorError } from '../operator-error';
import type { Connection, Sql } from './driver';

/** The advisory lock that Prisma's own tools take, so that they and Setpoint also wait for each other. */
export const MIGRATION_LOCK = 72707369;

export const HISTORY = '_prisma_migrations';

const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS ${HISTORY} (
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

/** Their names, oldest first. */
export async function appliedMigrations(sql: Sql): Promise<string[]> {
  const [history] = await sql.query<{ found: boolean }>(
    `SELECT to_regclass('${HISTORY}') IS NOT NULL AS found`,
  );
  if (!history?.found) return [];
  const rows = await sql.query<{ name: string }>(
    `SELECT migration_name AS name FROM ${HISTORY} WHERE finished_at IS NOT NULL ORDER BY 1`,
  );
  return rows.map(({ name }) => name);
}

export function assertKnown(applied: string[], migrations: Migration[]): void {
  const unknown = applied.find((name) => !migrations.some((known) => known.name === name));
  if (!unknown) return;
  throw new OperatorError(
    `The database is newer than this version of Setpoint (it has migration ${unknown}). Upgrade Setpoint, or restore an older backup.`,
  );
}

/** In a transaction. Applies what is missing, and returns its names. Instances that start together take turns. */
export async function applyMigrations(sql: Sql, migrations: Migration[]): Promise<string[]> {
  await sql.exec(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  await sql.exec(HISTORY_TABLE);
  const applied = await appliedMigrations(sql);
  assertKnown(applied, migrations);
  const missing = migrations.filter(({ name }) => !applied.includes(name));
  for (const { name, script } of missing) {
    await sql.exec(script);
    await sql.query(
      `INSERT INTO ${HISTORY} (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), createHash('sha256').update(script).digest('hex'), name],
    );
  }
  return missing.map(({ name }) => name);
}

/** All or nothing. */
export function migrate(connection: Connection, migrations: Migration[]): Promise<string[]> {
  return connection.transaction((sql) => applyMigrations(sql, migrations));
}
