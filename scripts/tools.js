import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Progress goes to standard error, which leaves standard output to the command that was asked for. */
export function say(text) {
  console.error(`setpoint: ${text}`);
}

/** Runs a program in the project's folder. With `quiet`, its output is shown only if it fails. */
export function run(what, [command, ...args], { env = {}, quiet = false } = {}) {
  const child = spawn(command, args, {
    cwd: ROOT,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', ...env },
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
  });
  const output = [];
  if (quiet)
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  const passOn = (signal) => child.kill(signal);
  process.on('SIGTERM', passOn);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => {
      process.off('SIGTERM', passOn);
      if (code === 0) return resolve();
      process.stderr.write(Buffer.concat(output));
      reject(new Error(`${what} failed.`));
    });
  });
}

/** A command line for a script that Node runs. */
export function node(...args) {
  return [process.execPath, ...args];
}

export function tsx(...args) {
  return node('--import', 'tsx', ...args);
}

export function npm(...args) {
  return process.env.npm_execpath?.endsWith('npm-cli.js')
    ? node(process.env.npm_execpath, ...args)
    : ['npm', ...args];
}
