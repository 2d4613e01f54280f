import { findLesson } from '@/lib/lessons/catalog';
import type { Lesson } from '@/lib/lessons/lesson';
import type { Db } from '../../db/client';
import { Refusal } from '../../refusal';

export interface Visit {
  lesson: string;
  /** The step that the learner is on. */
  step: string;
  /** Steps watched to their end. Sending one again changes nothing. */
  seen: string[];
}

/** Where "Resume" leads. */
export interface Bookmark {
  href: string;
  lessonTitle: string;
  stepNumber: number;
  stepTitle: string;
}

export function requireSteps(lessonId: string, stepIds: readonly string[]): Lesson {
  const lesson = findLesson(lessonId);
  if (!lesson) throw new Refusal('not-found', `There is no lesson "${lessonId}".`);
  const unknown = stepIds.find((id) => !lesson.steps.some((step) => step.id === id));
  if (unknown !== undefined)
    throw new Refusal('not-found', `The lesson "${lessonId}" has no step "${unknown}".`);
  return lesson;
}

export async function saveVisit(db: Db, userId: string, { lesson, step, seen }: Visit): Promise<void> {
  requireSteps(lesson, [step, ...seen]);
  if (seen.length > 0) {
    await db.stepSeen.createMany({
      data: seen.map((id) => ({ userId, lesson, step: id })),
      skipDuplicates: true,
    });
  }
  const place = { step, updatedAt: new Date() };
  await db.lessonPlace.upsert({
    where: { userId_lesson: { userId, lesson } },
    create: { userId, lesson, ...place },
    update: place,
  });
}

/** The learner's latest place in a lesson that they have not watched to the end. */
export async function latestBookmark(db: Db, userId: string): Promise<Bookmark | undefined> {
  const [places, seen] = await Promise.all([
    db.lessonPlace.findMany({ where: { userId }, orderBy: { updatedAt: 'desc' } }),
    db.stepSeen.findMany({ where: { userId }, select: { lesson: true, step: true } }),
  ]);
  for (const place of places) {
    const lesson = findLesson(place.lesson);
    const step = lesson?.steps.find(({ id }) => id === place.step);
    if (!lesson || !step) continue;
    if (lesson.steps.every(({ id }) => seen.some((fact) => fact.lesson === lesson.id && fact.step === id)))
      continue;
    const stepNumber = lesson.steps.indexOf(step) + 1;
    return {
      href: `/lessons/${lesson.id}?step=${stepNumber}`,
      lessonTitle: lesson.title,
      stepNumber,
      stepTitle: step.title,
    };
  }
  return undefined;
}
