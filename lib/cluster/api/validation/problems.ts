import { ApiError } from '../errors';
import { formatPath, quoted, type FieldPath } from '../field-path';

const MOST_SHOWN = 20;

/** Collects what is wrong with an object. A `field` is relative to the value being checked, and may be empty. */
export class Problems {
  readonly path: FieldPath = [];
  /** How many required fields were absent. Rules that would read them are skipped. */
  absences = 0;
  private readonly found: { field: string; text: string }[] = [];

  add(field: string, kind: string, detail?: string): void {
    if (this.found.length >= MOST_SHOWN) return;
    const path = formatPath(field ? [...this.path, field] : this.path);
    const text = [path, kind, detail].filter(Boolean).join(': ');
    if (!this.found.some((problem) => problem.text === text)) this.found.push({ field: path, text });
  }

  required(field: string, detail?: string): void {
    this.absences++;
    this.add(field, 'Required value', detail);
  }

  invalid(field: string, value: unknown, detail: string): void {
    this.add(field, `Invalid value: ${quoted(value)}`, detail);
  }

  forbidden(field: string, detail: string): void {
    this.add(field, 'Forbidden', detail);
  }

  unsupported(field: string, value: unknown, choices: readonly string[]): void {
    this.add(
      field,
      `Unsupported value: ${quoted(value)}`,
      `supported values: ${choices.map(quoted).join(', ')}`,
    );
  }

  /** Reports each value that an earlier one repeats. */
  unique(values: readonly unknown[], fieldAt: (index: number) => string): void {
    if (values.length < 2) return;
    const seen = new Set<unknown>();
    values.forEach((value, index) => {
      if (value !== undefined && seen.has(value))
        this.add(fieldAt(index), `Duplicate value: ${quoted(value)}`);
      seen.add(value);
    });
  }

  throwIfAny(kind: string, name: string): void {
    const [first, second] = this.found;
    if (!first) return;
    const list = second ? this.found.map(({ text }) => `\n* ${text}`).join('') : first.text;
    throw new ApiError('Invalid', `The ${kind} ${quoted(name)} is invalid: ${list}`, first.field);
  }
}

/** Checks of the values of one schema type each, by its name. */
export type Rules = Record<string, (value: never, problems: Problems) => void>;
