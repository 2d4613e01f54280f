// The simulator on the command line: `npm run -s sim -- …` and `setpoint sim …`.
import { resolve } from 'node:path';
import { isRefusal } from '@/lib/kubectl/command/errors';
import { serveJsonLines } from './simulate/json-lines';
import { playFile } from './simulate/play-file';

const USAGE = `Usage:
  sim FILE      Run a script of commands, or apply a manifest, on three Nodes, and print the outcome.
  sim --jsonl   Answer one request a line, such as {"command": "kubectl apply -f -", "stdin": "…"}.
                Time passes only on "sim tick" and "sim wait".
`;

async function main([argument, ...extra]: string[]): Promise<number> {
  const wantsHelp = argument === '--help' || argument === '-h';
  if (argument === undefined || extra.length || (argument.startsWith('-') && argument !== '--jsonl')) {
    (wantsHelp ? process.stdout : process.stderr).write(USAGE);
    return wantsHelp ? 0 : 2;
  }
  if (argument === '--jsonl') return serveJsonLines(process.stdin, process.stdout).then(() => 0);
  // npm runs a script in the project's folder, and keeps the caller's in INIT_CWD.
  const folder = process.env.npm_lifecycle_event === 'sim' ? process.env.INIT_CWD : undefined;
  return playFile(resolve(folder ?? '', argument));
}

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', () => process.exit());

main(process.argv.slice(2)).then(
  (code) => (process.exitCode = code),
  (error: unknown) => {
    const isExpected = isRefusal(error) || (error instanceof Error && 'syscall' in error);
    console.error(isExpected ? `error: ${error.message}` : error);
    process.exitCode = 1;
  },
);
