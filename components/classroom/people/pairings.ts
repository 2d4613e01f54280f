import { alphabetically } from '@/lib/text/alphabetical';
import type { Member, People, RosterRow } from '@/server/classrooms/people/people';

/** An account, a roster row, or the two matched. */
export interface Pairing {
  member?: Member;
  row?: RosterRow;
  /** For a row with no account. */
  likely?: Member;
}

export function pairingsOf({ members, roster }: People): Pairing[] {
  const byId = new Map(members.map((member) => [member.id, member]));
  const matched = new Set(roster.map(({ memberId }) => memberId));
  const others = members.filter(
    ({ id, role, standing }) => (role === 'learner' || standing !== 'present') && !matched.has(id),
  );
  return [
    ...others.sort((a, b) => alphabetically(a.name, b.name)).map((member) => ({ member })),
    ...roster.map((row) => ({
      row,
      member: byId.get(row.memberId ?? ''),
      likely: byId.get(row.likelyMemberId ?? ''),
    })),
  ];
}
