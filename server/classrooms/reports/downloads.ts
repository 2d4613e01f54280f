import { z } from 'zod';
import { csvRows, type Gradebook, toCsv, writeGradebook } from '@/lib/school/gradebook';
import { lastNameFirst, NOBODY, type Person, splitName } from '@/lib/school/person';
import { ATTEMPT_POLICIES, type AttemptPolicy, statusOf } from '@/lib/school/progress/marks';
import { alphabetically } from '@/lib/text/alphabetical';
import type { Viewer } from '../../auth/session';
import { db } from '../../db/client';
import { download } from '../../http/download';
import { type Rate, spend } from '../../rate-limit';
import { Refusal } from '../../refusal';
import { taughtClass } from '../access';
import { assignmentsOf, markLearners } from '../assignments/marking';
import { predictionsOf, quizAnswersOf } from './answers';

export const DOWNLOAD_FORMATS = ['csv', 'canvas', 'moodle', 'answers'] as const;

const DOWNLOADS: Rate = { what: 'gradebook downloads', limit: 60, windowSeconds: 600 };
const LEARNERS_PER_QUERY = 50;

const choices = z.object({
  format: z.enum(DOWNLOAD_FORMATS, `format must be one of ${DOWNLOAD_FORMATS.join(', ')}.`).default('csv'),
  attempt: z.enum(ATTEMPT_POLICIES, 'attempt must be best or first.').default('best'),
});

interface Listed {
  person: Person;
  /** Null for a roster row that nobody has joined under. */
  memberId: string | null;
}

/** Everyone on the roster or in the class, by family name, and under the school's identifiers where they are matched. */
async function everyoneIn(classroomId: string): Promise<Listed[]> {
  const [entries, unmatched] = await Promise.all([
    db().rosterEntry.findMany({ where: { classroomId }, include: { member: { include: { user: true } } } }),
    db().membership.findMany({
      where: { classroomId, role: 'learner', rosterEntry: null },
      include: { user: true },
    }),
  ]);
  const schoolAddresses = new Set(entries.map(({ email }) => email));
  const listed = [
    ...entries.map(({ member, ...entry }): Listed => {
      const names = entry.name ? {} : splitName(member?.user.name ?? '');
      const person = { ...entry, ...names, email: entry.email || (member?.user.email ?? '') };
      return { person, memberId: member?.role === 'learner' ? member.id : null };
    }),
    ...unmatched.map(({ id, user }): Listed => {
      // The instructor has denied this account that row; its address must not win the row back on import.
      const email = schoolAddresses.has(user.email.toLowerCase()) ? '' : user.email;
      return { person: { ...NOBODY, ...splitName(user.name), email }, memberId: id };
    }),
  ];
  return listed.sort(
    (a, b) =>
      alphabetically(lastNameFirst(a.person), lastNameFirst(b.person)) ||
      alphabetically(a.person.email, b.person.email),
  );
}

async function gradebookOf(classroomId: string, policy: AttemptPolicy): Promise<Gradebook> {
  const [assignments, marked, everyone] = await Promise.all([
    assignmentsOf(classroomId),
    markLearners({ classroomId }, policy),
    everyoneIn(classroomId),
  ]);
  const learners = new Map(marked.map((learner) => [learner.id, learner]));
  const rows = everyone.map(({ person, memberId }): Gradebook['rows'][number] => {
    const learner = learners.get(memberId ?? '');
    if (!learner)
      return { person, standing: 'not joined', marks: assignments.map(() => ({ score: null, status: '' })) };
    const marks = assignments
      .map(learner.markOn)
      .map((mark) => ({ score: mark.score, status: statusOf(mark) }));
    return { person, standing: learner.left ? 'left' : 'enrolled', marks };
  });
  return { assignments, rows };
}

/** A large class has hundreds of thousands of answers, so they are read and sent a few learners at a time. */
async function* answerChunks(classroomId: string): AsyncGenerator<string> {
  const members = (await everyoneIn(classroomId)).filter(({ memberId }) => memberId);
  yield toCsv([
    [
      'Name',
      'Email',
      'Student ID',
      'Lesson',
      'Kind',
      'Attempt',
      'Question ID',
      'Question',
      'Answer',
      'Right answer',
      'Correct',
      'Misconception',
      'Answered (UTC)',
    ],
  ]);
  for (let from = 0; from < members.length; from += LEARNERS_PER_QUERY) {
    const batch = members.slice(from, from + LEARNERS_PER_QUERY);
    const ids = batch.flatMap(({ memberId }) => memberId ?? []);
    const answers = [...(await predictionsOf(ids)), ...(await quizAnswersOf(ids))];
    yield csvRows(
      batch.flatMap(({ person, memberId }) =>
        answers
          .filter((answer) => answer.memberId === memberId)
          .map((answer) => [
            ...[person.name, person.email, person.studentId, answer.lesson],
            ...[answer.attempt === null ? 'prediction' : 'quiz', answer.attempt, answer.id],
            ...[
              answer.prompt,
              answer.chosen,
              answer.right,
              answer.correct ? 'yes' : 'no',
              answer.misconception,
            ],
            new Date(answer.at).toISOString().slice(0, 19).replace('T', ' '),
          ]),
      ),
    );
  }
}

function streamOf(chunks: AsyncGenerator<string>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const chunk = await chunks.next();
      if (chunk.done) controller.close();
      else controller.enqueue(Buffer.from(chunk.value));
    },
  });
}

export async function downloadGradebook(
  viewer: Viewer | null,
  id: string,
  query: URLSearchParams,
): Promise<Response> {
  if (!viewer) throw new Refusal('signed-out', 'Sign in to download a gradebook.');
  const { name } = await taughtClass(db(), viewer.id, id);
  const chosen = choices.safeParse(Object.fromEntries(query));
  if (!chosen.success)
    throw new Refusal('invalid', chosen.error.issues.map(({ message }) => message).join(' '));
  await spend(DOWNLOADS, viewer.id);

  const { format, attempt } = chosen.data;
  const body =
    format === 'answers'
      ? streamOf(answerChunks(id))
      : writeGradebook(await gradebookOf(id, attempt), format);
  return download(`${name} - ${format === 'csv' ? 'grades' : format}.csv`, 'text/csv', body);
}
