import { stringify } from 'csv-stringify/sync';
import { lastNameFirst, type Person } from './person';

type Cell = string | number | null;

export interface Gradebook {
  assignments: { title: string; points: number }[];
  rows: {
    person: Person;
    standing: 'enrolled' | 'left' | 'not joined';
    /** One for each assignment. No score is an empty cell, which a school's system does not read as zero. */
    marks: { score: number | null; status: string }[];
  }[];
}

/** A cell that a spreadsheet could take for a formula gets an apostrophe in front. */
export function csvRows(rows: Cell[][]): string {
  return stringify(rows, { escape_formulas: true, record_delimiter: 'windows', quoted_match: /[\r\n;\t]/ });
}

/** A file's first rows. The byte-order mark makes Excel read accents rightly. */
export function toCsv(rows: Cell[][]): string {
  return `\ufeff${csvRows(rows)}`;
}

/** Importers tell columns apart by title, and Canvas reads a closing "(12)" as the id of one of its own. */
function titlesOf({ assignments }: Gradebook): string[] {
  const taken = new Set<string>();
  return assignments.map(({ title }) => {
    const base = title.replace(/\((\d+)\)$/, '[$1]');
    let unique = base;
    for (let copy = 2; taken.has(unique); copy += 1) unique = `${base} #${copy}`;
    taken.add(unique);
    return unique;
  });
}

function sum(values: number[]): number {
  return Math.round(values.reduce((total, value) => total + value, 0) * 100) / 100;
}

function plain(book: Gradebook): Cell[][] {
  const possible = sum(book.assignments.map(({ points }) => points));
  const columns = titlesOf(book).flatMap((title) => [title, `${title}: status`]);
  return [
    ['Name', 'Email', 'Student ID', 'Section', 'Standing', ...columns, 'Total', 'Points possible'],
    ...book.rows.map(({ person, standing, marks }) => {
      const scores = marks.flatMap(({ score }) => score ?? []);
      return [
        ...[person.name, person.email, person.studentId, person.section, standing],
        ...marks.flatMap(({ score, status }) => [score, status]),
        scores.length > 0 ? sum(scores) : null,
        possible,
      ];
    }),
  ];
}

function canvas(book: Gradebook): Cell[][] {
  const used = (field: keyof Person): boolean => book.rows.some(({ person }) => person[field]);
  const identity: [string, (person: Person) => string][] = [
    ['Student', lastNameFirst],
    ['ID', (person) => person.canvasId],
    ['SIS User ID', (person) => person.studentId],
    ['SIS Login ID', (person) => person.login || person.email],
  ];
  if (used('integrationId')) identity.push(['Integration ID', (person) => person.integrationId]);
  if (used('rootAccount')) identity.push(['Root Account', (person) => person.rootAccount]);
  identity.push(['Section', (person) => person.section]);
  return [
    [...identity.map(([heading]) => heading), ...titlesOf(book)],
    ['Points Possible', ...identity.slice(1).map(() => ''), ...book.assignments.map(({ points }) => points)],
    ...book.rows.map(({ person, marks }) => [
      ...identity.map(([, valueOf]) => valueOf(person)),
      ...marks.map(({ score }) => score),
    ]),
  ];
}

function moodle(book: Gradebook): Cell[][] {
  return [
    ['First name', 'Last name', 'ID number', 'Email address', ...titlesOf(book)],
    ...book.rows.map(({ person, marks }) => [
      ...[person.firstName, person.lastName, person.studentId, person.email],
      ...marks.map(({ score }) => score),
    ]),
  ];
}

const LAYOUTS = { csv: plain, canvas, moodle };

export type GradebookFormat = keyof typeof LAYOUTS;

export function writeGradebook(book: Gradebook, format: GradebookFormat): string {
  return toCsv(LAYOUTS[format](book));
}
