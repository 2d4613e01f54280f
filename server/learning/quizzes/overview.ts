import { firstAndBest, PASS_PERCENT, type Score } from '@/lib/lessons/completion';
import type { Lesson } from '@/lib/lessons/lesson';
import { questionsOf } from '@/lib/lessons/quiz/catalog';
import { assignedIn, dueFor, type DueItem } from '../../classrooms/due';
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
  /** The assignment that the address names, if it is this learner's. */
  assignment: DueItem | null;
  /** Without one: what the learner owes, so that practice is not mistaken for it. */
  due: DueItem[];
}

async function ownAssignment(userId: string, lessonId: string, id: string): Promise<DueItem | null> {
  const assignment = await db().assignment.findFirst({
    where: {
      id,
      kind: 'quiz',
      subject: lessonId,
      classroom: { members: { some: { userId, role: 'learner', leftAt: null } } },
    },
    select: { classroomId: true },
  });
  const assigned = assignment ? await assignedIn(userId, assignment.classroomId) : [];
  return assigned.find((item) => item.id === id) ?? null;
}

export async function quizOverview(
  userId: string | undefined,
  lesson: Lesson,
  assignmentId?: string,
): Promise<QuizOverview> {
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
    assignment: userId && assignmentId ? await ownAssignment(userId, lesson.id, assignmentId) : null,
    due: userId && !assignmentId ? await dueFor(userId) : [],
    ...firstAndBest(attempts.filter(({ finishedAt }) => finishedAt)),
  };
}
