import type { Context } from '../../command/context';
import { readFile } from '../../command/files';

/** The named files joined, or else standard input. */
export function inputText(context: Context, names: readonly string[] = context.args): string {
  const read = (name: string): string => {
    if (name !== '-') return readFile(context, name);
    if (context.stdin === undefined) throw context.misuse('name a file, or pipe a command into this one');
    return context.stdin;
  };
  return (names.length ? names : ['-']).map((name) => context.session.counted(read(name))).join('');
}

export function inputLines(context: Context, names?: readonly string[]): string[] {
  const text = inputText(context, names);
  const lines = text ? text.replace(/\n$/, '').split('\n') : [];
  context.session.count(lines.length, 'line');
  return lines;
}
