import type { AttemptPolicy, Mark } from '@/lib/school/progress/marks';
import { alphabetically } from '@/lib/text/alphabetical';
import { pageOf, type Paging } from '@/lib/text/paging';
import { matchesSearch } from '@/lib/text/search';
import { db } from '../../db/client';
import { taughtClass } from '../access';
import { assignmentsOf, assignmentView, type AssignmentView, markLearners } from '../assignments/marking';
import type { Learner } from './learners';

const PAGE_ROWS = 50;

export interface AssignmentSummary extends AssignmentView {
  learners: number;
  done: number;
  /** Handed in, and waiting for the instructor's score. */
  toScore: number;
  inProgress: number;
  late: number;
  /** A scenario whose link is gone. Copies already made live on. */
  revoked: boolean;
}

export async function assignmentSummaries(userId: string, id: string): Promise<AssignmentSummary[]> {
  await taughtClass(db(), userId, id);
  const [assignments, learners] = await Promise.all([assignmentsOf(id), markLearners({ classroomId: id })]);
  const links = assignments.filter(({ kind }) => kind === 'scenario').map(({ subject }) => subject);
  const live = await db().share.findMany({
    where: { id: { in: links }, revokedAt: null },
    select: { id: true },
  });
  const present = learners.filter(({ left }) => !left);
  return assignments.map((assignment) => {
    const marks = present.map((learner) => learner.markOn(assignment));
    const count = (holds: (mark: Mark) => boolean): number => marks.filter(holds).length;
    return {
      ...assignmentView(assignment),
      learners: present.length,
      done: count(({ state }) => state === 'done'),
      toScore: count(({ state }) => state === 'handed in'),
      inProgress: count(({ state }) => state === 'in progress'),
      late: count(({ late }) => late),
      revoked: assignment.kind === 'scenario' && !live.some((share) => share.id === assignment.subject),
    };
  });
}

export interface GradesQuery {
  id: string;
  attempt: AttemptPolicy;
  search: string;
  /** From 0. */
  page: number;
}

export interface Grades {
  assignments: AssignmentView[];
  rows: (Pick<Learner, 'id' | 'name' | 'email' | 'left'> & { marks: Mark[] })[];
  paging: Paging;
}

/** One page of the gradebook, which can have many more cells than the progress grid. */
export async function gradesOf(userId: string, query: GradesQuery): Promise<Grades> {
  await taughtClass(db(), userId, query.id);
  const [assignments, learners] = await Promise.all([
    assignmentsOf(query.id),
    markLearners({ classroomId: query.id }, query.attempt),
  ]);
  const found = learners.filter(({ name, email }) => matchesSearch(query.search, name, email));
  found.sort((a, b) => alphabetically(a.name, b.name));
  const { rows, paging } = pageOf(found, query.page, PAGE_ROWS);
  return {
    assignments: assignments.map(assignmentView),
    rows: rows.map(({ id, name, email, left, markOn }) => ({
      id,
      name,
      email,
      left,
      marks: assignments.map(markOn),
    })),
    paging,
  };
}
