// An assigned scenario: each learner works on a copy of the instructor's link, and hands in a moment of it.
import { dueDateOf } from '@/lib/school/progress/marks';
import type { Viewer } from '../../auth/session';
import { db } from '../../db/client';
import { Refusal } from '../../refusal';
import { openScenario, type OpenScenario } from '../../scenarios/scenarios';
import { forkShare } from '../../shares/shares';
import { assignedTo, refuseIfArchived } from '../access';

export interface ScenarioTask {
  id: string;
  classId: string;
  className: string;
  title: string;
  /** The link's note, which says what to do. */
  note: string;
  dueAt: number | null;
  handedInAt: number | null;
}

/** The task, and the learner's copy if they have started. */
export async function assignedScenario(
  userId: string,
  id: string,
): Promise<{ task: ScenarioTask; copy: OpenScenario | null }> {
  const { assignment, classroom, memberId } = await assignedTo(db(), userId, id);
  if (assignment.kind !== 'scenario') throw new Refusal('not-found', 'This assignment is not a scenario.');
  const [share, submission] = await Promise.all([
    db().share.findUnique({ where: { id: assignment.subject }, select: { note: true } }),
    db().submission.findUnique({ where: { assignmentId_memberId: { assignmentId: id, memberId } } }),
  ]);
  const task = {
    id,
    classId: classroom.id,
    className: classroom.name,
    title: assignment.title,
    note: share?.note ?? '',
    dueAt: dueDateOf(assignment, submission ?? undefined),
    handedInAt: submission?.handedInAt?.getTime() ?? null,
  };
  return {
    task,
    copy: submission?.scenarioId ? await openScenario(db(), userId, submission.scenarioId) : null,
  };
}

/** The learner's copy, made on the first call. */
export function openAssignedScenario(viewer: Viewer, assignmentId: string): Promise<{ scenarioId: string }> {
  return db().$transaction(async (tx) => {
    const { assignment, classroom, memberId } = await assignedTo(tx, viewer.id, assignmentId);
    if (assignment.kind !== 'scenario') throw new Refusal('invalid', 'This assignment is not a scenario.');
    // Two clicks at once must not make two copies.
    await tx.$queryRaw`SELECT 1 FROM "Membership" WHERE id = ${memberId} FOR NO KEY UPDATE`;
    const key = { assignmentId, memberId };
    const where = { assignmentId_memberId: key };
    const earlier = await tx.submission.findUnique({ where });
    if (earlier?.scenarioId) return { scenarioId: earlier.scenarioId };

    refuseIfArchived(classroom);
    if ((await tx.share.count({ where: { id: assignment.subject, revokedAt: null } })) === 0) {
      throw new Refusal('not-found', 'The link to this scenario has been revoked. Tell your instructor.');
    }
    const { id: scenarioId } = await forkShare(tx, viewer, assignment.subject, {
      purpose: 'assignment',
      subject: assignmentId,
    });
    await tx.submission.upsert({ where, create: { ...key, scenarioId }, update: { scenarioId } });
    return { scenarioId };
  });
}

/** Hands in the copy as it is now. Handing in again replaces that, and moves its date. */
export async function handIn(userId: string, assignmentId: string): Promise<{ handedInAt: number }> {
  const { classroom, memberId } = await assignedTo(db(), userId, assignmentId);
  refuseIfArchived(classroom);
  const where = { assignmentId_memberId: { assignmentId, memberId } };
  const { scenarioId } = (await db().submission.findUnique({ where })) ?? {};
  const scenario =
    scenarioId && (await db().scenario.findFirst({ where: { id: scenarioId, ownerId: userId } }));
  if (!scenario) throw new Refusal('conflict', 'Open the scenario and work on it before you hand it in.');
  const handedInAt = new Date();
  await db().submission.update({
    where,
    data: { handedInAt, handedInRow: scenario.headId, handedInEvent: scenario.headEvent },
  });
  return { handedInAt: handedInAt.getTime() };
}
