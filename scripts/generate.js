// Writes Prisma's client to server/db/generated.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const { status, stdout, stderr } = spawnSync(
  process.execPath,
  ['node_modules/prisma/build/index.js', 'generate', '--schema', 'prisma', '--no-hints'],
  {
    cwd: root,
    encoding: 'utf8',
    // Generating never runs the schema engine, but downloads it unless told that it is already there.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
  },
);
if (status !== 0) console.error(stdout + stderr);
process.exit(status ?? 1);
