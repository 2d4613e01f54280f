'use client';

import type { ReactNode } from 'react';
import type { Member } from '@/server/classrooms/people/people';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { PersonMenu } from './person-menu';

export function InstructorsCard({ classId, members }: { classId: string; members: Member[] }): ReactNode {
  const instructors = members.filter(({ role, standing }) => role === 'instructor' && standing === 'present');
  return (
    <Card>
      <h2 className="eyebrow">Instructors</h2>
      <ul className="mt-1 divide-y">
        {instructors.map((member, index) => (
          <li key={member.id} className="flex items-center gap-2 py-2 text-sm">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <p className="font-medium">
                {member.name} {member.isYou && <Badge>You</Badge>}
              </p>
              <p className="text-xs text-muted">{member.email}</p>
            </div>
            {index > 0 && !member.isYou && <PersonMenu classId={classId} member={member} />}
          </li>
        ))}
      </ul>
      <p className="mt-1 text-[0.8125rem] text-muted">
        To add a colleague, have them join with the code, then choose “Make co-instructor” beside their name.
      </p>
    </Card>
  );
}
