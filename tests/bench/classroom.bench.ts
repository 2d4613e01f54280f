// The progress grid of a class whose learners have done everything, from the request to the last byte of its JSON.
import { closeConnection, connection } from '@/server/db/connection';
import { migrate, readMigrations } from '@/server/db/migrate';
import { handleTrpc } from '@/server/trpc/handler';
import { fillClass, newClass, queriesDuring } from '../support/classrooms';
import { POSTGRES_URL, ROOT, throwawayDatabase } from '../support/databases';
import { ORIGIN } from '../support/users';
import { atMost, median, millisecondsFor, note } from './support/report';

const ROUNDS = 11;

const database = await throwawayDatabase();
Object.assign(process.env, database.env, { SETPOINT_LOG_LEVEL: 'error' });
await migrate(connection(), readMigrations(ROOT));

async function classOf(learners: number) {
  const { id, instructor, teach } = await newClass();
  await fillClass(id, learners);
  const url = `${ORIGIN}/api/trpc/classroom.progress?input=${encodeURIComponent(JSON.stringify({ id }))}`;
  const grid = async () =>
    (await handleTrpc(new Request(url, { headers: { cookie: instructor.cookie } }))).text();
  const body = await grid();
  const complete = JSON.parse(body).result.data.learners.filter((row: any) =>
    row.lessons.every((lesson: any) => lesson.complete),
  );
  if (complete.length !== learners)
    throw new Error(`The grid shows ${complete.length} full histories, not ${learners}.`);
  const charts = await millisecondsFor(() => teach.insights({ id }));
  return {
    learners,
    grid,
    charts,
    bytes: body.length,
    queries: await queriesDuring(grid),
    times: [] as number[],
  };
}

const [hall, largest] = [await classOf(300), await classOf(2000)];
// In turn, so that a busy moment on the machine falls on both.
for (let round = 0; round < ROUNDS; round += 1) {
  for (const { grid, times } of [hall, largest]) times.push(await millisecondsFor(grid));
}

note(`${POSTGRES_URL ? 'Postgres server' : 'embedded database'}, median of ${ROUNDS}`);
for (const { learners, times, bytes, queries, charts } of [hall, largest]) {
  note(
    `${learners} learners: ${Math.round(median(times))} ms, ${Math.round(bytes / 1000)} kB, ${queries} queries with the sign-in check; the charts, once: ${Math.round(charts)} ms`,
  );
}
atMost('the grid of 300 learners', median(hall.times), 300, ' ms');
atMost('the grid of 2,000 against that of 300', median(largest.times) / median(hall.times), 8, '×');
atMost('further queries for 2,000', largest.queries - hall.queries, 0, '');

await closeConnection();
await database.remove();
