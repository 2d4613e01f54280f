import type { History } from '@/lib/history/history';
import { findChallenge } from '@/lib/lessons/challenge/catalog';
import { db } from '../../db/client';
import { Refusal } from '../../refusal';
import { loadHistory } from '../../scenarios/history/read';
import { scenarioHistory } from '../../scenarios/scenarios';
import { taughtMember } from '../access';
import { challengeRecords } from './record';

export interface LearnerReplay {
  classroomId: string;
  learner: string;
  title: string;
  history: History;
}

async function historyInSight(
  memberId: string,
  scenarioId: string,
): Promise<Pick<LearnerReplay, 'title' | 'history'>> {
  const attempt = (await challengeRecords(memberId)).find((record) => record.scenarioId === scenarioId);
  if (attempt?.replayable) {
    const title = findChallenge(attempt.challenge)?.title ?? attempt.challenge;
    return { title, history: await scenarioHistory(db(), scenarioId) };
  }
  const submission = await db().submission.findFirst({
    where: { memberId, scenarioId },
    include: { assignment: true },
  });
  if (!submission?.handedInRow || submission.handedInEvent === null) {
    throw new Refusal('not-found', 'There is no such attempt, or it is not yours to see.');
  }
  const moment = { row: submission.handedInRow, event: submission.handedInEvent };
  return { title: submission.assignment.title, history: await loadHistory(db(), moment) };
}

/** A challenge attempt, or an assigned scenario as it was handed in. No other scenario can be reached from here. */
export async function replayOf(userId: string, memberId: string, scenarioId: string): Promise<LearnerReplay> {
  const { classroomId, userId: learnerId } = await taughtMember(db(), userId, memberId);
  const shown = await historyInSight(memberId, scenarioId);
  const { name } = await db().user.findUniqueOrThrow({ where: { id: learnerId }, select: { name: true } });
  return { classroomId, learner: name, ...shown };
}
