import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AssignmentList } from '@/components/classroom/assignments/assignment-list';
import { ClassFrame } from '@/components/classroom/class-frame';
import { COURSE } from '@/server/classrooms/course';
import { type ClassPageProps, loadClassPage } from '@/server/classrooms/pages';
import { assignmentSummaries } from '@/server/classrooms/reports/uptake';
import { db } from '@/server/db/client';
import { listShares } from '@/server/shares/shares';

export const metadata: Metadata = { title: 'Assignments' };

export default async function AssignmentsPage({ params }: ClassPageProps): Promise<ReactNode> {
  const {
    classroom,
    data: [assignments, shares],
  } = await loadClassPage(params, '/assignments', (userId, id) =>
    Promise.all([assignmentSummaries(userId, id), listShares(db(), userId)]),
  );
  return (
    <ClassFrame classroom={classroom} course={COURSE} tab="Assignments">
      <AssignmentList
        classId={classroom.id}
        archived={classroom.archived}
        assignments={assignments}
        assignable={{ lessons: COURSE, shares }}
      />
    </ClassFrame>
  );
}
