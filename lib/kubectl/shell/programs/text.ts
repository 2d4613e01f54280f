import type { Verb } from '../../command/verb';
import { inputLines, inputText } from './input';

export const echo: Verb = {
  name: 'echo',
  summary: 'Print its arguments.',
  usage: '[-n] [WORD…]',
  flags: [{ name: 'no-newline', short: 'n', type: 'boolean', help: 'End with no newline.' }],
  rewrite: (words) => words.toSpliced(words[0] === '-n' || words[0] === '--help' ? 1 : 0, 0, '--'),
  run: (context) => context.write(context.args.join(' ') + (context.flags.on('no-newline') ? '' : '\n')),
};

function slicer(
  name: string,
  summary: string,
  slice: (lines: string[], count: number, sign: string) => string[],
): Verb {
  return {
    name,
    summary,
    usage: '[-n COUNT] [FILE]',
    operands: 'files',
    flags: [{ name: 'lines', short: 'n', type: 'integer', help: 'How many; 10 by default.' }],
    rewrite: (words) =>
      words.map((word, index) =>
        /^-\d+$/.test(word) && words[index - 1] !== '-n' ? `-n${word.slice(1)}` : word,
      ),
    run(context) {
      const count = context.flags.text('lines') ?? '10';
      const lines = slice(inputLines(context), Math.abs(Number(count)), count.charAt(0));
      if (lines.length) context.print(lines.join('\n'));
    },
  };
}

export const head = slicer('head', 'Print the first lines.', (lines, count, sign) =>
  lines.slice(0, sign === '-' ? Math.max(0, lines.length - count) : count),
);

export const tail = slicer(
  'tail',
  'Print the last lines; with -n +2, those from the second on.',
  (lines, count, sign) => lines.slice(Math.max(0, sign === '+' ? count - 1 : lines.length - count)),
);

function occurrences(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

const COUNTS: Record<string, (text: string) => number> = {
  lines: (text) => occurrences(text, /\n/g),
  words: (text) => occurrences(text, /\S+/g),
  bytes: (text) => new TextEncoder().encode(text).length,
};

export const wc: Verb = {
  name: 'wc',
  summary: 'Count lines, words and bytes.',
  usage: '[FILE]',
  examples: ['kubectl get pods --no-headers | wc -l'],
  operands: 'files',
  flags: [
    { name: 'lines', short: 'l', type: 'boolean', help: 'Count lines.' },
    { name: 'words', short: 'w', type: 'boolean', help: 'Count words.' },
    { name: 'bytes', short: 'c', type: 'boolean', help: 'Count bytes.' },
  ],
  run(context) {
    const text = inputText(context);
    const all = Object.entries(COUNTS);
    const asked = all.filter(([name]) => context.flags.on(name));
    const counts = (asked.length ? asked : all).map(([, count]) => count(text));
    context.print([...counts, ...(context.args.length > 1 ? ['total'] : context.args)].join(' '));
  },
};
