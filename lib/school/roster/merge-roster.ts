import { NOBODY, type Person } from '../person';
import { keysOf, type Roster, RosterError } from './roster';

const FIELDS = Object.keys(NOBODY) as (keyof Person)[];

export interface RosterChanges<Saved> {
  added: Person[];
  changed: { saved: Saved; person: Person }[];
  unchanged: number;
  /** On the saved roster, and not in the file. */
  absent: Saved[];
}

/** The file's values, and the saved ones where the file has none: a list of addresses never erases Canvas's IDs. */
function overlay(saved: Person, incoming: Person): Person {
  const person = { ...NOBODY };
  for (const field of FIELDS) person[field] = incoming[field] || saved[field];
  return person;
}

/** What importing a file would do to the saved roster. The same file again does nothing. */
export function mergeRoster<Saved extends Person>(
  saved: Saved[],
  people: Roster['people'],
): RosterChanges<Saved> {
  const byKey = new Map(saved.flatMap((entry) => keysOf(entry).map((key) => [key, entry] as const)));
  const claimedBy = new Map<Saved, number>();
  const changes: RosterChanges<Saved> = { added: [], changed: [], unchanged: 0, absent: [] };

  for (const incoming of people) {
    const [match, other] = new Set(keysOf(incoming).flatMap((key) => byKey.get(key) ?? []));
    if (!match) {
      changes.added.push(overlay(NOBODY, incoming));
      continue;
    }
    const label = match.name || match.email;
    if (other) {
      throw new RosterError(
        `Row ${incoming.row} fits both ${label} and ${other.name || other.email} on the saved roster. Correct the row, or remove one of the two.`,
      );
    }
    if (claimedBy.has(match)) {
      throw new RosterError(
        `Rows ${claimedBy.get(match)} and ${incoming.row} both fit ${label} on the saved roster. Correct one of them.`,
      );
    }
    claimedBy.set(match, incoming.row);
    const person = overlay(match, incoming);
    if (FIELDS.every((field) => person[field] === match[field])) changes.unchanged += 1;
    else changes.changed.push({ saved: match, person });
  }
  changes.absent = saved.filter((entry) => !claimedBy.has(entry));
  return changes;
}
