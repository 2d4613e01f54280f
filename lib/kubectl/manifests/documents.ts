import { LIMITS } from '@/lib/limits';
import { quoted } from '../command/errors';
import { jsonValues } from './json-values';
import { SyntaxFault } from './syntax-fault';
import { offsetOf, parseTree, type Tree } from './yaml-tree';
import { ValueReader } from './yaml-values';

export interface Document {
  value: unknown;
  /** The line of a field such as `spec.replicas`, or of the nearest one above it; with no field, the first line. */
  lineOf: (field?: string) => number;
}

export interface Remark {
  line: number;
  message: string;
}

export interface Reading<Item> {
  items: Item[];
  warnings: Remark[];
  /** Why reading stopped. As in kubectl, what came before it still counts, and what follows does not. */
  fault?: Remark;
}

const MOST_WARNINGS = 10;
const SEPARATOR = /^(?:(?:%YAML.*\n)?---|\.\.\.)(?=\s|$)/gm;

/** Signs, on a line that cannot be read, of a better explanation than the parser has. */
const PASTING_FAULTS: [RegExp, string][] = [
  [/\{\{/, 'this looks like a template; fill it in first, as "helm template" does'],
  [/^```/, 'remove the ``` lines around the manifest'],
];
const CONTROL_CHARACTER = /[^\P{Cc}\t\n\x7f-\x9f]/u;

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function cleaned(text: string): string {
  const plain = text.replace(/\r\n?/g, '\n').replace(/^\ufeff+/gm, '');
  // Text copied from a web page may be indented with no-break spaces, which YAML takes for letters.
  const isFromPage = /^ ?\u00a0/m.test(plain);
  return isFromPage ? plain.replaceAll('\u00a0', ' ') : plain;
}

function isTooLarge(text: string): boolean {
  if (text.length * 3 <= LIMITS.manifestBytes) return false;
  return text.length > LIMITS.manifestBytes || new TextEncoder().encode(text).length > LIMITS.manifestBytes;
}

class DocumentReader {
  readonly reading: Reading<Document> = { items: [], warnings: [] };
  private readonly budget = { tokens: LIMITS.manifestTokens };
  private readonly values = new ValueReader();

  constructor(private readonly text: string) {}

  readAll(): void {
    let start = 0;
    for (const separator of this.text.matchAll(SEPARATOR)) {
      if (!this.read(start, separator.index)) return;
      start = separator.index + separator[0].length;
    }
    this.read(start, this.text.length);
  }

  /** The file's line, for an offset in a text that begins at `start`. */
  private line(start: number, text: string, offset: number): number {
    return lineAt(this.text, start) + lineAt(text, offset) - 1;
  }

  private add(value: unknown, start: number, treeOf: () => Tree): void {
    if (value === null) return;
    const lineOf = (field = ''): number =>
      this.line(start, treeOf().text, offsetOf(`.${field}`, treeOf().root));
    this.reading.items.push({ value, lineOf });
  }

  /** JSON is parsed again, as YAML, only when an error needs a line. */
  private lateTree(text: string): () => Tree {
    let tree: Tree | undefined;
    return () => {
      try {
        tree ??= parseTree(text, this.budget);
      } catch (error) {
        if (!(error instanceof SyntaxFault)) throw error;
      }
      return (tree ??= { root: null, text });
    };
  }

  private read(start: number, end: number): boolean {
    let text = this.text.slice(start, end);
    if (!text.trim()) return true;
    try {
      const control = text.search(CONTROL_CHARACTER);
      if (control >= 0)
        throw new SyntaxFault('this is not text: it has a control character. Save it as UTF-8', control);
      const json = jsonValues(text);
      json?.forEach((each) =>
        this.add(each.value, start + each.start, this.lateTree(text.slice(each.start, each.end))),
      );
      if (json) return true;
      const tree = parseTree(text, this.budget);
      text = tree.text;
      this.addTree(tree, start);
      return true;
    } catch (error) {
      if (!(error instanceof SyntaxFault)) throw error;
      const line = this.line(start, text, error.offset);
      const written = this.text.split('\n', line).at(-1) ?? '';
      this.reading.fault = {
        line,
        message: PASTING_FAULTS.find(([sign]) => sign.test(written))?.[1] ?? error.message,
      };
      return false;
    }
  }

  private addTree(tree: Tree, start: number): void {
    this.add(this.values.read(tree.root), start, () => tree);
    const { warnings } = this.reading;
    for (const { key, offset } of this.values.repeated.slice(0, MOST_WARNINGS - warnings.length)) {
      const message = `${quoted(key)} is given twice; the last value wins`;
      warnings.push({ line: this.line(start, tree.text, offset), message });
    }
  }
}

/** The JSON values of a text in YAML or JSON, read as kubectl reads them. Empty documents are skipped. */
export function readDocuments(text: string): Reading<Document> {
  if (isTooLarge(text)) {
    const message = `a manifest may be at most ${LIMITS.manifestBytes / 2 ** 20} MiB; split it`;
    return { items: [], warnings: [], fault: { line: 1, message } };
  }
  const reader = new DocumentReader(cleaned(text));
  reader.readAll();
  return reader.reading;
}
