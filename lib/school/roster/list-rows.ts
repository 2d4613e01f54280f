import { LIMITS } from '../../limits';
import { addressIn, LONGEST_VALUE, quoteRow, tidy } from './cells';
import { splitName, NOBODY, type Person } from '../person';
import { type Roster, RosterError } from './roster';

/** Splitting on this leaves the words around addresses at even places, and the addresses at odd ones. */
const AROUND_ADDRESSES = /<?(?<![^\s<>(),;:"])(?:mailto:)?([^\s<>(),;:"@]*@[^\s<>(),;:"]*)>?/i;
const MOST_ENTRIES = 2 * LIMITS.classLearners;
const BULLET = /^\s*(\d{1,4}[.)]|[-*•])\s+/;

/** What stands beside an address: a name, perhaps in several cells, and perhaps an ID. */
function personBeside(words: string, email: string): Person {
  // Left whole, to be turned down as too long.
  if (words.length > 2 * LONGEST_VALUE) return { ...NOBODY, name: words, email };
  const cells = words
    .replace(/["()]/g, '')
    .split(/[\t;]|,(?! )|, (?=\S*\d)/)
    .map((cell) => tidy(cell).replace(/^[,:\-– ]+|[,:\-– ]+$/g, ''))
    .filter(Boolean);
  const isId = (cell: string): boolean => /^\S*\d\S*$/.test(cell);
  const name = cells.filter((cell) => !isId(cell)).join(' ');
  const ids = cells.filter(isId);
  // A short number is as likely a row's number or a mark as an ID.
  return { ...NOBODY, ...splitName(name), email, studentId: ids.find((id) => id.length > 3) ?? '' };
}

/** Reads lines with no header: addresses, `Name <address>`, a mail program's "To" line, or pasted cells. */
export function rosterOfList(lines: string[]): Roster {
  const roster: Roster = { source: 'list', people: [], ignored: [], unusable: [] };
  lines.forEach((line, index) => {
    const row = index + 1;
    if (!/[^\s,;"]/.test(line)) return;
    const text = quoteRow([tidy(line)]);
    const pieces = line.replace(BULLET, '').split(AROUND_ADDRESSES);
    if (roster.people.length + roster.unusable.length > MOST_ENTRIES) {
      throw new RosterError(
        `This list is far longer than the ${LIMITS.classLearners} learners that a class holds.`,
      );
    }
    if (pieces.length === 1) roster.unusable.push({ row, text, why: 'It has no email address.' });
    for (let at = 1; at < pieces.length; at += 2) {
      const written = tidy(pieces[at] ?? '').replace(/\.$/, '');
      const email = addressIn(written);
      const words = pieces.length === 3 ? `${pieces[0]}\t${pieces[2]}` : (pieces[at - 1] ?? '');
      if (email) roster.people.push({ ...personBeside(words, email), row });
      else roster.unusable.push({ row, text, why: `“${quoteRow([written])}” is not an email address.` });
    }
  });
  return roster;
}
