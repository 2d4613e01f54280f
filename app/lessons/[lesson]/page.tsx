import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { LessonPage } from '@/components/lesson/lesson-page';
import { findLesson } from '@/lib/lessons/catalog';
import { narrate } from '@/lib/lessons/narration';
import { unmarked } from '@/lib/text/unmarked';
import { currentViewer } from '@/server/auth/viewer';
import { db } from '@/server/db/client';
import { EMPTY_RECORD, lessonRecord } from '@/server/learning/lessons/record';

interface Props {
  params: Promise<{ lesson: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const lesson = findLesson((await params).lesson);
  return { title: lesson?.title ?? 'Not found', description: lesson && unmarked(lesson.question) };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  const lesson = findLesson((await params).lesson) ?? notFound();
  const viewer = await currentViewer();
  const record = viewer ? await lessonRecord(db(), viewer.id, lesson.id) : EMPTY_RECORD;
  return <LessonPage lesson={narrate(lesson)} record={record} />;
}
