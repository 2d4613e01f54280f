import type { Work } from '@/lib/school/progress/work';
import { db } from '../../db/client';
import { Prisma } from '../../db/generated/client';

/** Learners of one class, or single seats. The caller has checked that the viewer may see them. */
export type Scope = { classroomId: string } | { memberIds: string[] };

export interface Learner extends Work {
  id: string;
  name: string;
  email: string;
  left: boolean;
}

/**
 * The learners in scope, as a table `seat`. Its `until` is where the class's view of their work ends:
 * when they left or the class was archived, and otherwise null.
 */
export function seats(scope: Scope): Prisma.Sql {
  const inScope =
    'classroomId' in scope
      ? Prisma.sql`m."classroomId" = ${scope.classroomId}`
      : Prisma.sql`m.id = ANY(${scope.memberIds}::text[])`;
  return Prisma.sql`seat AS (
    SELECT m.id, m."userId", m."leftAt" IS NOT NULL AS "left", LEAST(m."leftAt", c."archivedAt") AS until
    FROM "Membership" m JOIN "Classroom" c ON c.id = m."classroomId"
    WHERE m.role = 'learner' AND ${inScope})`;
}

// OFFSET 0 keeps these to one index look-up a row. As plain joins, on a database whose statistics
// are missing or stale, they can be planned as a scan of everyone's answers for each learner.
export const PREDICTIONS_OF_SEAT = Prisma.sql`LATERAL (SELECT * FROM "Prediction" WHERE "userId" = seat."userId" OFFSET 0) p`;
export const ANSWERS_OF_Q = Prisma.sql`LATERAL (SELECT * FROM "QuizAnswer" WHERE "attemptId" = q.id OFFSET 0) a`;

/** Whether the class may see a fact that became final at this time. Unfinished work may change after `until`, so it is hidden. */
export function inSight(finalAt: string): Prisma.Sql {
  return Prisma.raw(`(seat.until IS NULL OR ${finalAt} <= seat.until)`);
}

export function milliseconds(time: string): Prisma.Sql {
  return Prisma.raw(`round(date_part('epoch', ${time}) * 1000)`);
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
