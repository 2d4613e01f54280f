import {
  embeddedDatabase,
  POSTGRES_URL,
  postgresDatabase,
  type ThrowawayDatabase,
} from '../../support/databases';
import { ownPostgres, POSTGRES_PROGRAMS } from '../../support/postgres-server';
import { note } from './report';

export interface DatabaseKind {
  name: string;
  /** Runs `work` on an empty database, given as the settings that point at it. */
  use<T>(work: (env: ThrowawayDatabase['env']) => Promise<T>): Promise<T>;
}

function kind(name: string, create: () => Promise<ThrowawayDatabase>): DatabaseKind {
  return { name, use: (work) => create().then(({ env, remove }) => work(env).finally(remove)) };
}

/** The embedded database, then Postgres: the tests' server if one is named, or else one started here, with stock settings. */
export async function onEachDatabase(asked: string[], work: (kind: DatabaseKind) => Promise<void>) {
  if (!asked.includes('postgres')) await work(kind('embedded', embeddedDatabase));
  if (asked.includes('embedded')) return;
  if (!POSTGRES_URL && !POSTGRES_PROGRAMS) {
    return note('Not measured on Postgres: install it, or set SETPOINT_TEST_DATABASE_URL.');
  }
  const own = POSTGRES_URL ? undefined : await ownPostgres();
  await work(kind('Postgres', () => postgresDatabase(POSTGRES_URL ?? own!.url))).finally(own?.remove);
}
