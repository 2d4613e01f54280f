import type { Work } from '@/lib/school/progress/work';
import { db } from '../../db/client';
import { inSight, milliseconds, type Scope, seats } from './seats';

export interface Learner extends Work {
  id: string;
  name: string;
  email: string;
  left: boolean;
}

/** Every learner in scope with all their work, in one query and one row each. */
export function loadLearners(scope: Scope): Promise<Learner[]> {
  return db().$queryRaw<Learner[]>`
    WITH ${seats(scope)}
    SELECT seat.id, u.name, u.email, seat."left",
      (SELECT coalesce(json_agg(fact), '[]') FROM (
        SELECT lesson, step, ${milliseconds('"seenAt"')} AS at
        FROM "StepSeen" WHERE "userId" = u.id AND ${inSight('"seenAt"')} ORDER BY "seenAt") fact) AS steps,
      (SELECT coalesce(json_agg(fact), '[]') FROM (
        SELECT "lessonId" AS lesson, "assignmentId", score, total, answered, "finishedAt" IS NOT NULL AS finished,
          ${milliseconds('coalesce("finishedAt", "updatedAt")')} AS at
        FROM "QuizAttempt" WHERE "userId" = u.id AND ${inSight('"finishedAt"')} ORDER BY "startedAt", id) fact) AS quizzes,
      (SELECT coalesce(json_agg(fact), '[]') FROM (
        SELECT "challengeId" AS challenge, commands, hints, "solvedAt" IS NOT NULL AS solved,
          ${milliseconds('coalesce("solvedAt", "updatedAt")')} AS at
        FROM "ChallengeAttempt" WHERE "userId" = u.id AND ${inSight('"solvedAt"')} ORDER BY "startedAt") fact) AS challenges,
      (SELECT to_json(fact) FROM (
        SELECT lesson, step, ${milliseconds('"updatedAt"')} AS at
        FROM "LessonPlace" WHERE "userId" = u.id AND seat.until IS NULL ORDER BY "updatedAt" DESC LIMIT 1) fact) AS place
    FROM seat JOIN "User" u ON u.id = seat."userId"
    ORDER BY lower(u.name), seat.id`;
}
