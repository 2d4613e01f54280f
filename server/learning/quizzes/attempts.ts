import { questionsOf } from '@/lib/lessons/quiz/catalog';
import { DECK } from '@/lib/lessons/quiz/deck';
import { claimAttempt } from '../../classrooms/attempt-limit';
import { db, type Db } from '../../db/client';
import { Refusal } from '../../refusal';
import { deal, digest } from './deal';
import { HAND_FORMAT } from './formats';
import { attemptView, type AttemptView } from './view';

export function noSuchAttempt(): Refusal {
  return new Refusal('not-found', 'This quiz attempt does not exist, or is not yours.');
}

export async function getAttempt(userId: string, id: string): Promise<AttemptView> {
  const attempt = await db().quizAttempt.findFirst({ where: { id, userId }, include: { answers: true } });
  if (!attempt) throw noSuchAttempt();
  return attemptView(attempt);
}

/** Goes on with the unfinished attempt, if there is one: starting again never deals easier questions. */
export async function startAttempt(
  userId: string,
  lessonId: string,
  assignmentId: string | null,
): Promise<AttemptView> {
  const questions = questionsOf(lessonId);
  if (questions.length === 0) throw new Refusal('not-found', `There is no lesson called "${lessonId}".`);

  const earlier = await db().$queryRaw<
    { id: string; assignmentId: string | null; open: boolean; hand: string }[]
  >`
    SELECT id, "assignmentId", "finishedAt" IS NULL AS open, hand FROM "QuizAttempt"
    WHERE "userId" = ${userId} AND "lessonId" = ${lessonId} ORDER BY "startedAt" DESC`;
  const alike = earlier.filter((attempt) => attempt.assignmentId === assignmentId);
  const unfinished = alike.find(({ open }) => open);
  if (unfinished) return getAttempt(userId, unfinished.id);

  // Dealing may simulate and store new variants, which a start that will be refused should not cost.
  if (assignmentId !== null) await claimAttempt(db(), { userId, lesson: lessonId, assignmentId });
  const seen = earlier.slice(0, DECK.retakes).flatMap((attempt) => HAND_FORMAT.read(attempt.hand));
  const hand = HAND_FORMAT.write(await deal(questions, seen));
  // Two starts that race work out the same id, so only one of them makes an attempt.
  const id = digest(JSON.stringify([userId, lessonId, assignmentId, alike.length]));
  const insert = async (client: Db): Promise<string | undefined> => {
    const now = new Date();
    const added = await client.$executeRaw`
      INSERT INTO "QuizAttempt" (id, "userId", "lessonId", "assignmentId", hand, total, "startedAt", "updatedAt")
      VALUES (${id}, ${userId}, ${lessonId}, ${assignmentId}, ${hand}, ${questions.length}, ${now}, ${now})
      ON CONFLICT DO NOTHING`;
    return added ? undefined : id;
  };
  const begunMeanwhile = await (assignmentId === null
    ? insert(db())
    : db().$transaction(
        async (tx) =>
          (await claimAttempt(tx, { userId, lesson: lessonId, assignmentId })).resume ?? insert(tx),
      ));
  return begunMeanwhile
    ? getAttempt(userId, begunMeanwhile)
    : attemptView({ id, lessonId, assignmentId, hand, answers: [] });
}
