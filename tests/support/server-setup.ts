// Gives each server test file a migrated database of its own, which `db()` then uses.
import { afterAll } from 'vitest';
import { closeConnection, connection } from '@/server/db/connection';
import { migrate, readMigrations } from '@/server/db/migrate';
import { ROOT, throwawayDatabase } from './databases';

const database = await throwawayDatabase();
Object.assign(process.env, database.env, { SETPOINT_LOG_LEVEL: 'error' });
await migrate(connection(), readMigrations(ROOT));

afterAll(async () => {
  await closeConnection();
  await database.remove();
});
