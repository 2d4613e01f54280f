import { lastNameFirst, NOBODY, type Person, splitName } from '@/lib/school/person';
import { alphabetically } from '@/lib/text/alphabetical';
import { db } from '../../db/client';

interface Listed {
  person: Person;
  /** Null for a roster row that nobody has joined under. */
  memberId: string | null;
}

/** Everyone on the roster or in the class, by family name, and under the school's identifiers where they are matched. */
export async function everyoneIn(classroomId: string): Promise<Listed[]> {
  const [entries, unmatched] = await Promise.all([
    db().rosterEntry.findMany({ where: { classroomId }, include: { member: { include: { user: true } } } }),
    db().membership.findMany({
      where: { classroomId, role: 'learner', rosterEntry: null },
      include: { user: true },
    }),
  ]);
  const schoolAddresses = new Set(entries.map(({ email }) => email));
  const listed = [
    ...entries.map(({ member, ...entry }): Listed => {
      const names = entry.name ? {} : splitName(member?.user.name ?? '');
      const person = { ...entry, ...names, email: entry.email || (member?.user.email ?? '') };
      return { person, memberId: member?.role === 'learner' ? member.id : null };
    }),
    ...unmatched.map(({ id, user }): Listed => {
      // The instructor has denied this account that row; its address must not win the row back on import.
      const email = schoolAddresses.has(user.email.toLowerCase()) ? '' : user.email;
      return { person: { ...NOBODY, ...splitName(user.name), email }, memberId: id };
    }),
  ];
  return listed.sort(
    (a, b) =>
      alphabetically(lastNameFirst(a.person), lastNameFirst(b.person)) ||
      alphabetically(a.person.email, b.person.email),
  );
}
