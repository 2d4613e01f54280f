import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { describeError, log } from '../log';
import type { Connection, Sql } from './driver';
import { statementNames } from './statement-names';

export const APPLICATION_NAME = 'setpoint';

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 5000;

const nameOf = statementNames();

function sqlOn(target: pg.Pool | pg.PoolClient): Sql {
  return {
    query: async <Row>(text: string, values: unknown[] = []) =>
      (await target.query({ name: nameOf(text, values), text, values })).rows as Row[],
    exec: async (script) => void (await target.query(script)),
  };
}

export function connectPostgres(url: string): Connection {
  const pool = new pg.Pool({
    connectionString: url,
    max: POOL_SIZE,
    // By this one a restore can tell that an idle server is still running.
    min: 1,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idleTimeoutMillis: 60_000,
    keepAlive: true,
    application_name: APPLICATION_NAME,
  });
  // A connection that the server drops emits an error, which would end the process if nobody listened.
  // The pool replaces it on next use, and whoever was using it gets the error from their query.
  pool.on('error', (error) => log().warn({ error: describeError(error) }, 'database connection lost'));
  pool.on('connect', (client) => client.on('error', () => undefined));

  return {
    ...sqlOn(pool),
    adapter: new PrismaPg(pool, { statementNameGenerator: ({ sql, args }) => nameOf(sql, args) }),
    async transaction(work) {
      const client = await pool.connect();
      try {
        await client.query('BEGIN');
        const result = await work(sqlOn(client));
        await client.query('COMMIT');
        client.release();
        return result;
      } catch (error) {
        // Closing the connection rolls back, and works even when the connection is what failed.
        client.release(true);
        throw error;
      }
    },
    close: () => pool.end(),
  };
}
