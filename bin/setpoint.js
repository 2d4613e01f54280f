#!/usr/bin/env node
import { fileURLToPath } from 'url';
import { checkNode } from './check-node.js';
import './follow-npm.js';

async function run() {
  if (process.argv[2] === 'sim') {
    process.argv.splice(2, 1);
    return import('../dist/sim/sim.js');
  }
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });
  const { main } = await import('../dist/server/main.js');
  const code = await main(fileURLToPath(new URL('..', import.meta.url)), process.argv.slice(2));
  // Next keeps timers that would hold the process open.
  process.stdout.write('', () => process.exit(code));
}

checkNode(process.versions.node);
run();
