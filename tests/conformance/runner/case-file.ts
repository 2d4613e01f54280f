// Reading a case file, and comparing two. The format is in ../README.md.

export interface Step {
  command: string;
  stdin?: string;
  marks: string[];
}

/** A comment, an option, or a step, with its lines as written. */
export interface Item {
  source: string[];
  step?: Step;
}

const HERE_DOCUMENT = ' <<EOF';

export function parseCase(text: string): Item[] {
  const lines = text.split('\n');
  const items: Item[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (/^[#@]/.test(line)) items.push({ source: [line] });
    const [, command, marks = ''] = /^\$ (.*?)(?:\s+# (.*))?$/.exec(line) ?? [];
    if (!command) continue;
    const item = { source: [line], step: { command, marks: marks.split(' ') } as Step };
    if (command.endsWith(HERE_DOCUMENT)) {
      const end = lines.indexOf('EOF', at);
      if (end < 0) throw new Error(`line ${at + 1}: the here-document has no EOF`);
      item.source = lines.slice(at, end + 1);
      item.step.command = command.slice(0, -HERE_DOCUMENT.length);
      item.step.stdin = `${lines.slice(at + 1, end).join('\n')}\n`;
      at = end;
    }
    items.push(item);
  }
  if (!items.some(({ step }) => step)) throw new Error('the case has no command');
  return items;
}

/** The words after `@name`; undefined if the case has no such option. */
export function optionOf(items: Item[], name: string): string[] | undefined {
  return items.map(({ source }) => source[0]?.split(' ') ?? []).find(([first]) => first === `@${name}`)?.slice(1);
}

/** The lines on which two clusters must agree. */
export function comparedLines(text: string): string[] {
  return text.split('\n').filter((line) => line && !line.startsWith('~'));
}

/** Where two transcripts first part; undefined if they agree. */
export function firstMismatch(expected: string, actual: string): string | undefined {
  const [want, got] = [comparedLines(expected), comparedLines(actual)];
  const at = [...want, undefined].findIndex((line, index) => line !== got[index]);
  if (at < 0) return undefined;
  const excerpt = (lines: string[]): string => (lines.slice(at, at + 7).join('\n') || '(the end)').replace(/^/gm, '    ');
  const step = want.slice(0, at).findLast((line) => line.startsWith('$ '));
  return `  after ${step}\n  expected\n${excerpt(want)}\n  got\n${excerpt(got)}`;
}
