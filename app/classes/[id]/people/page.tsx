import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ClassFrame } from '@/components/classroom/class-frame';
import { InviteCard } from '@/components/classroom/joining/invite-card';
import { InstructorsSection } from '@/components/classroom/people/instructors-section';
import { LearnersSection } from '@/components/classroom/people/learners-section';
import { type ClassPageProps, joinAddress, loadClassPage } from '@/server/classrooms/pages';
import { peopleOf } from '@/server/classrooms/people/people';

export const metadata: Metadata = { title: 'People' };

export default async function PeoplePage({ params }: ClassPageProps): Promise<ReactNode> {
  const { classroom, data } = await loadClassPage(params, '/people', peopleOf);
  return (
    <ClassFrame classroom={classroom} tab="People">
      <InviteCard classroom={classroom} address={await joinAddress()} />
      <LearnersSection classId={classroom.id} people={data} />
      <InstructorsSection classId={classroom.id} members={data.members} />
    </ClassFrame>
  );
}
