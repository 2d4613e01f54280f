// What a learner should look at again, and what they should do next.
import { LESSONS } from '@/lib/lessons/catalog';
import { PASS_PERCENT } from '@/lib/lessons/completion';
import { questionsOf } from '@/lib/lessons/quiz/catalog';
import { db } from '../../db/client';
import { progressOf, type LessonProgress } from './progress';

export interface ReviewItem {
  href: string;
  lessonTitle: string;
  stepNumber: number;
  stepTitle: string;
  /** The quiz questions on this step whose latest answer was wrong. */
  missed: { title: string; misconception: string | null }[];
}

export interface NextMove {
  href: string;
  title: string;
  action: string;
}

export interface Overview {
  lessons: LessonProgress[];
  review: ReviewItem[];
  next: NextMove | null;
}

/** A step is up for review if a quiz question on it was last answered wrongly, or its prediction was and no quiz has tested it since. */
async function reviewOf(userId: string): Promise<ReviewItem[]> {
  const [answers, predictions] = await Promise.all([
    db().$queryRaw<{ questionId: string; optionId: string; correct: boolean }[]>`
      SELECT DISTINCT ON ("questionId") "questionId", "optionId", correct
      FROM "QuizAnswer" JOIN "QuizAttempt" ON id = "attemptId"
      WHERE "userId" = ${userId} ORDER BY "questionId", "answeredAt" DESC`,
    db().prediction.findMany({ where: { userId, correct: false }, select: { lesson: true, step: true } }),
  ]);
  const items = LESSONS.flatMap((lesson) =>
    lesson.steps.flatMap((step, index) => {
      const tested = questionsOf(lesson.id).flatMap((question) => {
        const answer = answers.find(({ questionId }) => questionId === question.id);
        return answer && question.step === index + 1 ? { question, answer } : [];
      });
      const missed = tested
        .filter(({ answer }) => !answer.correct)
        .map(({ question, answer }) => ({
          title: question.title,
          misconception: question.misconceptions[answer.optionId] ?? null,
        }));
      const mispredicted = predictions.some((fact) => fact.lesson === lesson.id && fact.step === step.id);
      if (missed.length === 0 && (tested.length > 0 || !mispredicted)) return [];
      const href = `/lessons/${lesson.id}?step=${index + 1}`;
      return { href, lessonTitle: lesson.title, stepNumber: index + 1, stepTitle: step.title, missed };
    }),
  );
  return items.toSorted((a, b) => b.missed.length - a.missed.length);
}

function challengeMove({ challenges }: LessonProgress): NextMove | undefined {
  const open =
    challenges.find(({ state }) => state === 'started') ?? challenges.find(({ state }) => state === 'new');
  return (
    open && {
      href: `/challenges/${open.id}`,
      title: `Solve a challenge: ${open.title}`,
      action: 'Open the challenge',
    }
  );
}

function moveTowardsComplete(lesson: LessonProgress): NextMove | undefined {
  const { id, title, steps, quiz, completion } = lesson;
  const unseen = steps.findIndex(({ seen }) => !seen);
  if (unseen >= 0) {
    return {
      href: `/lessons/${id}?step=${unseen + 1}`,
      title: `${title}, step\u00a0${unseen + 1}`,
      action: 'Watch the step',
    };
  }
  if (!completion.quiz) {
    const action = quiz.unfinished ? 'Finish the quiz' : 'Take the quiz';
    return { href: `/lessons/${id}/quiz`, title: `${title}: score ${PASS_PERCENT}% on the quiz`, action };
  }
  return completion.challenge ? undefined : challengeMove(lesson);
}

export async function overviewOf(userId: string | undefined): Promise<Overview> {
  const [lessons, review] = await Promise.all([progressOf(userId), userId ? reviewOf(userId) : []]);
  const next =
    [...lessons.map(moveTowardsComplete), ...lessons.map(challengeMove)].find((move) => move) ?? null;
  return { lessons, review, next };
}
