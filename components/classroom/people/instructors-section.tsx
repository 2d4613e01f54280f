'use client';

import type { ReactNode } from 'react';
import type { Member } from '@/server/classrooms/people/people';
import { Badge } from '../../ui/badge';
import { Section } from '../../ui/page';
import { PersonMenu } from './person-menu';

export function InstructorsSection({ classId, members }: { classId: string; members: Member[] }): ReactNode {
  const instructors = members.filter(({ role, standing }) => role === 'instructor' && standing === 'present');
  return (
    <Section
      title="Instructors"
      lead="To add a colleague, have them join with the code, then choose “Make co-instructor” beside their name."
    >
      <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {instructors.map((member, index) => (
          <li key={member.id} className="card flex min-w-0 items-center gap-2 py-2.5 pr-2 pl-4 text-sm">
            <div className="min-w-0 flex-1">
              <p className="truncate font-medium">
                {member.name} {member.isYou && <Badge>You</Badge>}
              </p>
              <p className="truncate text-xs text-muted">{member.email}</p>
            </div>
            {index > 0 && !member.isYou && <PersonMenu classId={classId} member={member} />}
          </li>
        ))}
      </ul>
    </Section>
  );
}
