import { LIMITS } from '@/lib/limits';
import type { Person } from '@/lib/school/person';
import { mergeRoster, type RosterChanges } from '@/lib/school/roster/merge-roster';
import { readRoster } from '@/lib/school/roster/read-roster';
import { type Roster, RosterError } from '@/lib/school/roster/roster';
import { db, type Db } from '../../db/client';
import type { RosterEntry } from '../../db/generated/client';
import { type Rate, spend } from '../../rate-limit';
import { Refusal } from '../../refusal';
import { lockClass, taughtClass } from '../access';
import { matchByAddress } from './matching';

/** Reading a large file holds the server for a moment. */
const READS: Rate = { what: 'roster uploads', limit: 60, windowSeconds: 600 };

interface RosterUpload {
  id: string;
  /** The file's bytes, in base64. */
  file: string;
}

interface RosterCounts {
  added: number;
  changed: number;
  unchanged: number;
  absent: number;
}

export type RosterPreview = Roster & { counts: RosterCounts };

function asRefusal(error: unknown): never {
  throw error instanceof RosterError ? new Refusal('invalid', error.message) : error;
}

async function read(userId: string, { id, file }: RosterUpload): Promise<Roster> {
  await taughtClass(db(), userId, id);
  await spend(READS, userId);
  return readRoster(Buffer.from(file, 'base64')).catch(asRefusal);
}

function changesTo(tx: Db, classroomId: string, roster: Roster): Promise<RosterChanges<RosterEntry>> {
  return tx.rosterEntry
    .findMany({ where: { classroomId } })
    .then((saved) => mergeRoster(saved, roster.people))
    .catch(asRefusal);
}

function countsOf({ added, changed, unchanged, absent }: RosterChanges<Person>): RosterCounts {
  return { added: added.length, changed: changed.length, unchanged, absent: absent.length };
}

/** What importing this file would do. It saves nothing. */
export async function previewRoster(userId: string, upload: RosterUpload): Promise<RosterPreview> {
  const roster = await read(userId, upload);
  return { ...roster, counts: countsOf(await changesTo(db(), upload.id, roster)) };
}

interface ImportChoices {
  /** The instructor has seen the rows that cannot be used, and wants the rest. */
  skipUnusable?: boolean;
  removeAbsent?: boolean;
}

export async function importRoster(
  userId: string,
  input: RosterUpload & ImportChoices,
): Promise<RosterCounts> {
  const { id: classroomId, skipUnusable, removeAbsent } = input;
  const roster = await read(userId, input);
  const [unusable] = roster.unusable;
  if (unusable && !skipUnusable) {
    throw new Refusal(
      'invalid',
      `Row ${unusable.row} cannot be used, so nothing was imported. ${unusable.why}`,
    );
  }
  return db().$transaction(async (tx) => {
    await lockClass(tx, classroomId);
    const changes = await changesTo(tx, classroomId, roster);
    const { added, changed, absent } = changes;
    const size = roster.people.length + (removeAbsent ? 0 : absent.length);
    if (size > LIMITS.classLearners) {
      throw new Refusal(
        'too-large',
        `The roster would have ${size} rows, and a class holds at most ${LIMITS.classLearners}.`,
      );
    }
    // Changed rows are written afresh under their old ids, which takes two statements for any number of them.
    const stale = [...changed.map(({ saved }) => saved), ...(removeAbsent ? absent : [])];
    await tx.rosterEntry.deleteMany({ where: { id: { in: stale.map(({ id }) => id) } } });
    await tx.rosterEntry.createMany({
      data: [
        ...changed.map(({ saved, person }) => ({ ...saved, ...person })),
        ...added.map((person) => ({ ...person, classroomId })),
      ],
    });
    await matchByAddress(tx, classroomId);
    return countsOf(changes);
  });
}

/** Removes one row, or with no `entryId` the whole roster. Members and their grades stay. */
export async function removeFromRoster(
  userId: string,
  id: string,
  entryId?: string,
): Promise<{ id: string }> {
  await taughtClass(db(), userId, id);
  await db().rosterEntry.deleteMany({ where: { classroomId: id, id: entryId } });
  return { id };
}
