// Runs each NAME.bench.ts in a process of its own, one at a time. Arguments pick some, as NAME or NAME:PART.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { buildSync } from 'esbuild';

const SUFFIX = '.bench.ts';
const all = readdirSync('tests/bench')
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
  .sort();
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name.split(':')[0]));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${all.join(', ')}`);
  process.exit(2);
}

/** Bundled as the product is: tsx wraps every function to keep its name, which slows the simulator. */
function bundled(file: string) {
  // Two folders deep, like its source, so that paths to the project's root still hold.
  const outfile = `node_modules/.bench/${file}.mjs`;
  const entryPoints = [`tests/bench/${file}${SUFFIX}`];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    // Next has no map of its exports, so Node finds them only by their whole name.
    alias: { '@': '.', 'next/headers': 'next/headers.js', 'next/navigation': 'next/navigation.js' },
  });
  return outfile;
}

console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model}`);
const missed = (asked.length > 0 ? asked : all).filter((name) => {
  console.log(`\n== ${name}`);
  const [file, ...parts] = name.split(':');
  const args = ['--expose-gc', bundled(file), ...parts];
  return spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0;
});
console.log(missed.length > 0 ? `\nMissed a target: ${missed.join(', ')}` : '\nEvery target was met.');
process.exitCode = missed.length > 0 ? 1 : 0;
