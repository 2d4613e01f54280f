import { LESSONS } from '@/lib/lessons/catalog';
import { challengesOf } from '@/lib/lessons/challenge/catalog';
import type { LessonOutline } from '@/lib/school/progress/work';

function titled({ id, title }: { id: string; title: string }): { id: string; title: string } {
  return { id, title };
}

/** The content's ids and titles, and nothing that gives an answer away. */
export const COURSE: LessonOutline[] = LESSONS.map((lesson) => ({
  ...titled(lesson),
  steps: lesson.steps.map(titled),
  challenges: challengesOf(lesson.id).map(titled),
}));
