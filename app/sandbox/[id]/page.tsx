import type { Metadata } from 'next';
import { notFound, redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { signInLink } from '@/components/account/sign-in-link';
import { ScenarioPage } from '@/components/scenarios/scenario-page';
import { currentViewer } from '@/server/auth/viewer';
import { handInPage } from '@/server/classrooms/due';
import { db } from '@/server/db/client';
import { idInput } from '@/server/inputs';
import { findOwnScenario } from '@/server/scenarios/access';
import { momentFromAddress } from '@/server/scenarios/inputs';
import { openScenario } from '@/server/scenarios/scenarios';

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ at?: string | string[]; play?: string | string[] }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const viewer = await currentViewer();
  const scenario = viewer && (await findOwnScenario(db(), viewer.id, idInput.parse((await params).id)));
  return { title: scenario?.name ?? 'Sandbox' };
}

export default async function Page({ params, searchParams }: Props): Promise<ReactNode> {
  const [viewer, { at, play }, id] = [
    await currentViewer(),
    await searchParams,
    idInput.parse((await params).id),
  ];
  if (!viewer) redirect(signInLink(`/sandbox/${id}`));
  const found = await findOwnScenario(db(), viewer.id, id);
  if (!found) notFound();
  if (found.purpose === 'challenge') redirect(`/challenges/${found.subject}`);
  const task = found.purpose === 'assignment' && (await handInPage(viewer.id, found.subject ?? ''));
  if (task) redirect(task);
  const opensAt = play ? { row: found.head.row, event: 0 } : momentFromAddress(at);
  return (
    <ScenarioPage
      key={id}
      scenario={await openScenario(db(), viewer.id, id, opensAt)}
      autoPlay={Boolean(play)}
    />
  );
}
