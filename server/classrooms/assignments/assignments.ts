import { LIMITS } from '@/lib/limits';
import { db, type Db } from '../../db/client';
import type { AssignmentKind } from '../../db/generated/client';
import { Refusal } from '../../refusal';
import { lockClass, refuseIfArchived, taughtAssignment, taughtClass, taughtMember } from '../access';
import { COURSE } from '../course';

interface Settings {
  title?: string;
  points?: number;
  dueAt?: Date | null;
  attemptLimit?: number | null;
}

interface NewAssignment extends Settings {
  id: string;
  kind: AssignmentKind;
  subject: string;
  points: number;
}

/** The subject's own title, which also shows that it exists and is this instructor's to assign. */
async function titleOf(
  tx: Db,
  userId: string,
  { kind, subject }: NewAssignment,
): Promise<string | undefined> {
  if (kind === 'scenario') {
    const where = { id: subject, authorId: userId, revokedAt: null };
    return (await tx.share.findFirst({ where, select: { title: true } }))?.title;
  }
  if (kind === 'challenge') {
    return COURSE.flatMap(({ challenges }) => challenges).find(({ id }) => id === subject)?.title;
  }
  const lesson = COURSE.find(({ id }) => id === subject);
  return lesson && `${kind === 'quiz' ? 'Quiz' : 'Lesson'}: ${lesson.title}`;
}

function checkLimit(kind: AssignmentKind, { attemptLimit }: Settings): void {
  if (attemptLimit && kind !== 'quiz') throw new Refusal('invalid', 'Only a quiz can have an attempt limit.');
}

export function assign(userId: string, input: NewAssignment): Promise<{ id: string }> {
  const { id: classroomId, ...data } = input;
  return db().$transaction(async (tx) => {
    refuseIfArchived(await taughtClass(tx, userId, classroomId));
    checkLimit(data.kind, data);
    const title = await titleOf(tx, userId, input);
    if (title === undefined) {
      const what = data.kind === 'scenario' ? 'link of yours; it may have been revoked' : data.kind;
      throw new Refusal('not-found', `There is no such ${what}.`);
    }
    await lockClass(tx, classroomId);
    if ((await tx.assignment.count({ where: { classroomId } })) >= LIMITS.classAssignments) {
      throw new Refusal('too-large', `A class can have at most ${LIMITS.classAssignments} assignments.`);
    }
    return tx.assignment.create({
      data: { ...data, classroomId, title: data.title ?? title },
      select: { id: true },
    });
  });
}

export async function updateAssignment(userId: string, id: string, data: Settings): Promise<{ id: string }> {
  const { kind } = await taughtAssignment(db(), userId, id);
  checkLimit(kind, data);
  return db().assignment.update({ where: { id }, data, select: { id: true } });
}

export async function unassign(userId: string, id: string): Promise<{ id: string }> {
  await taughtAssignment(db(), userId, id);
  await db().assignment.deleteMany({ where: { id } });
  return { id };
}

/** What an instructor grants one learner. A field left out stays as it is, and null takes it back. */
interface Adjustment {
  assignmentId: string;
  memberId: string;
  extendedTo?: Date | null;
  extraAttempts?: number;
  override?: number | null;
}

export async function adjust(
  userId: string,
  { assignmentId, memberId, ...terms }: Adjustment,
): Promise<{ id: string }> {
  const { classroomId, dueAt } = await taughtAssignment(db(), userId, assignmentId);
  const member = await taughtMember(db(), userId, memberId);
  if (member.classroomId !== classroomId)
    throw new Refusal('not-found', 'That learner is not in this class.');
  if (terms.extendedTo && (!dueAt || terms.extendedTo <= dueAt)) {
    throw new Refusal(
      'invalid',
      dueAt
        ? 'An extension must end after the class’s due date.'
        : 'This assignment has no due date to extend.',
    );
  }
  const key = { assignmentId, memberId };
  await db().submission.upsert({
    where: { assignmentId_memberId: key },
    create: { ...key, ...terms },
    update: terms,
  });
  return { id: assignmentId };
}
