import type { Person } from './roster';

type Names = Pick<Person, 'name' | 'firstName' | 'lastName'>;

const SUFFIX = /^(jr|sr|ii|iii|iv|phd)\.?$/i;

export function joinName(firstName: string, lastName: string): Names {
  return { name: `${firstName} ${lastName}`.trim(), firstName, lastName };
}

/** Reads "Last, First" and "First Last". In the second form, only the last word is taken as the family name. */
export function splitName(full: string): Names {
  const [before = '', ...rest] = full.split(',').map((part) => part.trim());
  const after = rest.join(', ');
  if (after && !SUFFIX.test(after)) return joinName(after, before);
  const space = before.lastIndexOf(' ');
  if (space < 0) return { name: full, firstName: '', lastName: full };
  return { name: full, firstName: full.slice(0, space), lastName: full.slice(space + 1) };
}

export function lastNameFirst({ firstName, lastName }: Names): string {
  return [lastName, firstName].filter(Boolean).join(', ');
}
