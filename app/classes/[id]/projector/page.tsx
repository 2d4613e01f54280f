import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Projector } from '@/components/classroom/joining/projector';
import { taughtClass } from '@/server/classrooms/access';
import { type ClassPageProps, joinAddress, loadClassPage } from '@/server/classrooms/pages';
import { db } from '@/server/db/client';

export const metadata: Metadata = { title: 'Join this class' };

export default async function ProjectorPage({ params }: ClassPageProps): Promise<ReactNode> {
  const { classroom } = await loadClassPage(params, '/projector', (userId, id) =>
    taughtClass(db(), userId, id),
  );
  return <Projector classroom={classroom} address={await joinAddress()} />;
}
