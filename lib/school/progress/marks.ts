import { firstAndBest } from '../../lessons/completion';
import { attemptsAt, type LessonOutline, stepsSeen, type Work } from './work';

export const ATTEMPT_POLICIES = ['best', 'first'] as const;
export type AttemptPolicy = (typeof ATTEMPT_POLICIES)[number];

export interface Task {
  id: string;
  kind: 'lesson' | 'quiz' | 'challenge' | 'scenario';
  subject: string;
  points: number;
  dueAt: Date | null;
  attemptLimit: number | null;
}

/** What is particular to one learner on one task. */
export interface Terms {
  extendedTo: Date | null;
  extraAttempts: number;
  override: number | null;
  scenarioId: string | null;
  handedInAt: Date | null;
}

interface Earned {
  state: 'not started' | 'in progress' | 'handed in' | 'done';
  /** Of the task's points. Null while there is nothing to score, which is not the same as zero. */
  share: number | null;
  /** When the work that counts was done. */
  at?: number;
}

export interface Mark {
  state: Earned['state'];
  score: number | null;
  overridden: boolean;
  /** The work that counts was done after this learner's due date. */
  late: boolean;
  /** The learner still has something to do. */
  owed: boolean;
  overdue: boolean;
  dueAt: number | null;
  extended: boolean;
  /** The scenario that was handed in. */
  handedIn: string | null;
  /** Only for a quiz with a limit. */
  attempts: { used: number; allowed: number; extra: number } | null;
}

const NOT_STARTED: Earned = { state: 'not started', share: null };
const IN_PROGRESS: Earned = { state: 'in progress', share: null };

function onSteps(work: Work, lesson: LessonOutline | undefined): Earned {
  const seen = lesson ? stepsSeen(work, lesson).flatMap((step) => step?.at ?? []) : [];
  if (!lesson || seen.length === 0) return NOT_STARTED;
  const share = seen.length / lesson.steps.length;
  return { state: share === 1 ? 'done' : 'in progress', share, at: Math.max(...seen) };
}

/** With a limit, only attempts begun under the assignment count, so that practice stays free. */
function countedAttempts(work: Work, task: Task): Work['quizzes'] {
  return work.quizzes.filter((attempt) =>
    task.attemptLimit === null ? attempt.lesson === task.subject : attempt.assignmentId === task.id,
  );
}

function onQuiz(attempts: Work['quizzes'], policy: AttemptPolicy): Earned {
  const counted = firstAndBest(attempts.filter(({ finished }) => finished))[policy];
  if (counted) return { state: 'done', share: counted.score / counted.total, at: counted.at };
  return attempts.length > 0 ? IN_PROGRESS : NOT_STARTED;
}

function onChallenge(attempts: Work['challenges']): Earned {
  const solvedAt = attempts.filter(({ solved }) => solved).map(({ at }) => at);
  if (solvedAt.length > 0) return { state: 'done', share: 1, at: Math.min(...solvedAt) };
  return attempts.length > 0 ? IN_PROGRESS : NOT_STARTED;
}

/** A scenario has no right answer, so the instructor scores it. */
function onScenario(terms: Terms | undefined): Earned {
  if (!terms?.handedInAt) return terms?.scenarioId ? IN_PROGRESS : NOT_STARTED;
  return {
    state: terms.override === null ? 'handed in' : 'done',
    share: null,
    at: terms.handedInAt.getTime(),
  };
}

interface Marking {
  course: readonly LessonOutline[];
  policy: AttemptPolicy;
  now: number;
}

function earnedOn(task: Task, work: Work, terms: Terms | undefined, { course, policy }: Marking): Earned {
  switch (task.kind) {
    case 'lesson':
      return onSteps(
        work,
        course.find(({ id }) => id === task.subject),
      );
    case 'quiz':
      return onQuiz(countedAttempts(work, task), policy);
    case 'challenge':
      return onChallenge(attemptsAt(work, task.subject));
    case 'scenario':
      return onScenario(terms);
  }
}

/** An extension only ever gives time, even if the class's own date moves past it. */
export function dueDateOf(task: Task, terms: Terms | undefined): number | null {
  return task.dueAt && Math.max(task.dueAt.getTime(), terms?.extendedTo?.getTime() ?? 0);
}

function toHundredths(points: number): number {
  return Math.round(points * 100) / 100;
}

export function markOf(task: Task, work: Work, terms: Terms | undefined, marking: Marking): Mark {
  const { state, share, at } = earnedOn(task, work, terms, marking);
  const dueAt = dueDateOf(task, terms);
  const override = terms?.override ?? null;
  const extra = terms?.extraAttempts ?? 0;
  const owed = override === null && (state === 'not started' || state === 'in progress');
  return {
    state,
    score: override ?? (share === null ? null : toHundredths(share * task.points)),
    overridden: override !== null,
    late: dueAt !== null && at !== undefined && at > dueAt,
    owed,
    overdue: owed && dueAt !== null && marking.now > dueAt,
    dueAt,
    extended: dueAt !== (task.dueAt?.getTime() ?? null),
    handedIn: terms?.handedInAt ? terms.scenarioId : null,
    attempts:
      task.attemptLimit === null
        ? null
        : { used: countedAttempts(work, task).length, allowed: task.attemptLimit + extra, extra },
  };
}

/** Null until there is a score to add. */
export function totalScore(marks: Pick<Mark, 'score'>[]): number | null {
  const scores = marks.flatMap(({ score }) => score ?? []);
  return scores.length > 0 ? toHundredths(scores.reduce((sum, score) => sum + score)) : null;
}

export function pointsPossible(tasks: Pick<Task, 'points'>[]): number {
  return toHundredths(tasks.reduce((sum, { points }) => sum + points, 0));
}

/** A mark in words, for a gradebook. */
export function statusOf(mark: Mark): string {
  const notes = [
    mark.late && 'late',
    mark.overdue && 'overdue',
    mark.overridden && 'score set by instructor',
  ];
  return [mark.state, ...notes.filter(Boolean)].join(', ');
}
