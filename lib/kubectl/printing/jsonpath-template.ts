import { CommandError, quoted } from '../command/errors';
import { toJson } from './json';
import { parsePath, type JsonPath, type Meter } from './jsonpath';

const LONGEST_TEMPLATE = 4000;
const CHARACTERS_A_VISIT = 20;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** A path with a body is a `range`. */
type Part = string | { path: JsonPath; body?: Part[] };

function parseTemplate(template: string): Part[] {
  const refuse = (cause: string): CommandError =>
    new CommandError(`error parsing jsonpath ${quoted(template)}, ${cause}`);
  if (!template) throw new CommandError('template format specified but no template given');
  if (template.length > LONGEST_TEMPLATE) throw refuse(`longer than ${LONGEST_TEMPLATE} characters`);
  const top: Part[] = [];
  const open: Part[][] = [];
  for (const [text, inside] of template.matchAll(/\{((?:"(?:\\.|[^"\\])*"|'[^']*'|[^}"'])*)\}|[^{]+|\{/g)) {
    const parts = open.at(-1) ?? top;
    const action = inside?.trim();
    if (text === '{') throw refuse('unclosed action');
    if (action === undefined) parts.push(text);
    else if (/^(['"]).*\1$/s.test(action)) {
      parts.push(action.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter));
    } else if (action === 'end') {
      if (!open.pop()) throw refuse('{end} has no {range} before it');
    } else if (/^range\b/.test(action)) {
      const body: Part[] = [];
      parts.push({ path: parsePath(action.slice('range'.length)), body });
      open.push(body);
    } else if (/^\w/.test(action))
      throw refuse(`unrecognized identifier ${action}; a path starts with a dot`);
    else parts.push({ path: parsePath(action) });
  }
  return top;
}

/** Prints a value through a template such as `{range .items[*]}{.metadata.name}{"\n"}{end}`. */
export function templatePrinter(template: string, asJson: boolean, meter: Meter): (root: unknown) => string {
  const parts = parseTemplate(template);
  return (root) => {
    const counted = (text: string): string => {
      meter.count(1 + text.length / CHARACTERS_A_VISIT, 'pathStep');
      return text;
    };
    const render = (part: Part, value: unknown): string => {
      if (typeof part === 'string') return counted(part);
      const { path, body } = part;
      const found = path(value, { root, meter });
      if (body) return found.map((item) => body.map((each) => render(each, item)).join('')).join('');
      const texts = found.map((item) => counted(typeof item === 'string' ? item : toJson(item)));
      return asJson ? `${toJson(found, 4)}\n` : texts.join(' ');
    };
    return parts.map((part) => render(part, root)).join('');
  };
}
