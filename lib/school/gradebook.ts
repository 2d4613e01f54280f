import { type Cell, toCsv } from './csv';
import { lastNameFirst, type Person } from './person';
import { pointsPossible, totalScore } from './progress/marks';

export interface Gradebook {
  assignments: { title: string; points: number }[];
  rows: {
    person: Person;
    standing: 'enrolled' | 'left' | 'not joined';
    /** One for each assignment. No score is an empty cell, which a school's system does not read as zero. */
    marks: { score: number | null; status: string }[];
  }[];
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

function plain(book: Gradebook): Cell[][] {
  const possible = pointsPossible(book.assignments);
  const columns = titlesOf(book).flatMap((title) => [title, `${title}: status`]);
  return [
    ['Name', 'Email', 'Student ID', 'Section', 'Standing', ...columns, 'Total', 'Points possible'],
    ...book.rows.map(({ person, standing, marks }) => [
      ...[person.name, person.email, person.studentId, person.section, standing],
      ...marks.flatMap(({ score, status }) => [score, status]),
      totalScore(marks),
      possible,
    ]),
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

export function writeGradebook(book: Gradebook, format: keyof typeof LAYOUTS): string {
  return toCsv(LAYOUTS[format](book));
}
