import { firstAndBest, PASS_PERCENT, type Score } from '@/lib/lessons/completion';
import type { Lesson } from '@/lib/lessons/lesson';
import { questionsOf } from '@/lib/lessons/quiz/catalog';
import { db } from '../../db/client';

export interface AttemptSummary extends Score {
  id: string;
  assignmentId: string | null;
  answered: number;
  startedAt: string;
  finishedAt: string | null;
}

export interface QuizOverview {
  lessonId: string;
  lessonTitle: string;
  questions: number;
  passPercent: number;
  /** Oldest first. */
  attempts: AttemptSummary[];
  first: Score | null;
  best: Score | null;
}

export async function quizOverview(userId: string | undefined, lesson: Lesson): Promise<QuizOverview> {
  const rows = userId
    ? await db().quizAttempt.findMany({
        where: { userId, lessonId: lesson.id },
        orderBy: { startedAt: 'asc' },
        omit: { hand: true, userId: true, lessonId: true, updatedAt: true },
      })
    : [];
  const attempts = rows.map((row) => ({
    ...row,
    startedAt: row.startedAt.toISOString(),
    finishedAt: row.finishedAt?.toISOString() ?? null,
  }));
  return {
    lessonId: lesson.id,
    lessonTitle: lesson.title,
    questions: questionsOf(lesson.id).length,
    passPercent: PASS_PERCENT,
    attempts,
    ...firstAndBest(attempts.filter(({ finishedAt }) => finishedAt)),
  };
}
