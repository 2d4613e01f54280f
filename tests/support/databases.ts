import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A Postgres server on which tests may create databases. Unset: they use the embedded database. */
export const POSTGRES_URL = process.env.SETPOINT_TEST_DATABASE_URL || undefined;

export interface ThrowawayDatabase {
  /** The settings that point Setpoint at it. */
  env: { DATABASE_URL: string; SETPOINT_DATA_DIR: string };
  remove(): Promise<void>;
}

export function temporaryFolder() {
  return mkdtempSync(path.join(tmpdir(), 'setpoint-test-'));
}

/** Creating an embedded database takes seconds, and copying an empty one does not. */
async function emptyEmbeddedFolder() {
  const { dependencies } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const cache = path.join(ROOT, 'node_modules/.cache/setpoint');
  const folder = path.join(cache, `pglite-${dependencies['@electric-sql/pglite']}`);
  if (existsSync(folder)) return folder;
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(path.join(cache, 'draft-'));
  await (await PGlite.create(draft)).close();
  try {
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

export async function embeddedDatabase(): Promise<ThrowawayDatabase> {
  const folder = temporaryFolder();
  cpSync(await emptyEmbeddedFolder(), path.join(folder, 'postgres'), { recursive: true });
  return {
    env: { DATABASE_URL: '', SETPOINT_DATA_DIR: folder },
    remove: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

export async function postgresDatabase(serverUrl: string): Promise<ThrowawayDatabase> {
  async function administer(statement: string) {
    const client = new pg.Client(serverUrl);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }
  const name = `setpoint_test_${randomBytes(6).toString('hex')}`;
  await administer(`CREATE DATABASE ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return {
    env: { DATABASE_URL: url.href, SETPOINT_DATA_DIR: '' },
    remove: () => administer(`DROP DATABASE ${name} WITH (FORCE)`),
  };
}

/** An empty database, not yet migrated, of the kind that this run tests. */
export function throwawayDatabase() {
  return POSTGRES_URL ? postgresDatabase(POSTGRES_URL) : embeddedDatabase();
}
