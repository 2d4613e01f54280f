import { ZodError } from 'zod';
import type { Cluster } from '@/lib/cluster/model/cluster';
import { isRecord } from '@/lib/cluster/model/patch';
import { workingCopy } from '@/lib/cluster/model/replay';
import { LIMITS } from '@/lib/limits';
import { NewerFormatError } from '@/lib/stored-format';
import { shorten } from '@/lib/text/shorten';
import type { RowBody } from '../history';
import { checkDepth, CheckedReplay } from './checked-replay';
import { FILE_FORMAT, FILE_TYPE, type FileMoment, type ScenarioFile } from './scenario-file';
import { eventShape, fileShape, rowShape } from './shapes';

/** Its message says what is wrong with the file, for the person who chose it. */
export class BadFileError extends Error {}

type FileOutline = Omit<ScenarioFile, 'rows'> & { rows: unknown[] };

interface CheckedRow {
  number: number;
  after: FileMoment;
  before: Cluster;
  body: RowBody;
}

/** A file of honest events stays far below this; one that edits a huge object again and again does not. */
const MOST_WORK = LIMITS.historyBytes * 12;
/** Objects in all the clusters that wait for a later row to branch from them. */
const MOST_HELD_OBJECTS = 1_000_000;
const WORK_BETWEEN_PAUSES = 200_000;

function faultOf(error: unknown): string {
  const issue = error instanceof ZodError ? error.issues[0] : undefined;
  if (issue) return issue.path.length ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
  return error instanceof Error ? error.message : 'it cannot be read';
}

function checking<Value>(where: string, check: () => Value): Value {
  try {
    return check();
  } catch (error) {
    if (error instanceof NewerFormatError) throw new BadFileError(error.message);
    throw new BadFileError(`The file is damaged, in ${where}: ${shorten(faultOf(error), 300)}.`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.trim()) throw new BadFileError('The file is empty.');
    if (text.includes(FILE_TYPE))
      throw new BadFileError(`The file is damaged or cut short: ${shorten(faultOf(error), 200)}.`);
    return undefined;
  }
}

/** Reads the file's frame, in today's format. Its rows are still unchecked. */
export function readOutline(text: string): FileOutline {
  const envelope = parseJson(text);
  if (!isRecord(envelope) || envelope.type !== FILE_TYPE) {
    throw new BadFileError(
      'This is not a scenario exported from Setpoint. To apply Kubernetes manifests, start from manifests instead.',
    );
  }
  const { format, data } = envelope;
  if (typeof format !== 'number' || !Number.isInteger(format) || format < 1) {
    throw new BadFileError('The file is damaged: it does not say which format it is in.');
  }
  const outline = checking('its outline', () => {
    checkDepth(data);
    return fileShape.parse(FILE_FORMAT.upgrade(format, data));
  });
  if (outline.rows.length >= LIMITS.historyRows) {
    throw new BadFileError(
      `The file has ${outline.rows.length} commands, and a scenario is limited to ${LIMITS.historyRows}.`,
    );
  }
  return outline;
}

function entriesIn({ objects, verdicts }: Cluster): number {
  return Object.keys(objects).length + Object.keys(verdicts).length;
}

function keyOf({ row, event }: FileMoment): string {
  return `${row}:${event}`;
}

/**
 * Checks every row by replaying it, and yields each as it passes; between them it yields nothing now and then, so
 * that a server can attend to others. Returns the cluster at the head.
 */
export function* checkRows({
  start,
  rows,
  head,
  branches,
}: FileOutline): Generator<CheckedRow | undefined, Cluster> {
  const shaped = [];
  for (const [index, row] of rows.entries())
    shaped.push(checking(`command ${index + 1}`, () => rowShape.parse(row)));
  // A cluster is kept only while some later row, or the head, starts from it.
  const awaited = new Map<string, number>();
  for (const moment of [head, ...shaped.map(({ after }) => after)]) {
    awaited.set(keyOf(moment), (awaited.get(keyOf(moment)) ?? 0) + 1);
  }
  const clusters = new Map<string, Cluster>([['0:0', start]]);
  let held = 0;
  const take = (moment: FileMoment): Cluster => {
    const [cluster, left] = [clusters.get(keyOf(moment)), (awaited.get(keyOf(moment)) ?? 0) - 1];
    if (!cluster)
      throw new Error(
        `it names event ${moment.event} of command ${moment.row}, which does not come before it`,
      );
    awaited.set(keyOf(moment), left);
    if (!left) {
      clusters.delete(keyOf(moment));
      held -= entriesIn(cluster);
    }
    return cluster;
  };

  checking('its starting cluster', () => new CheckedReplay(start).checkAll());
  let [work, pausedAt] = [0, 0];
  for (const [index, { after, events: unchecked, ...rest }] of shaped.entries()) {
    const number = index + 1;
    const before = checking(`command ${number}`, () => take(after));
    const replay = new CheckedReplay(before);
    const body: RowBody = { ...rest, events: [] };
    for (let event = 0; event <= unchecked.length; event++) {
      if (event > 0) {
        checking(`command ${number}, event ${event}`, () => {
          const checked = eventShape.parse(unchecked[event - 1]);
          replay.apply(checked);
          body.events.push(checked);
        });
      }
      if (awaited.has(keyOf({ row: number, event }))) {
        clusters.set(keyOf({ row: number, event }), workingCopy(replay.cluster));
        held += entriesIn(replay.cluster);
      }
      if (work + replay.work > MOST_WORK || held > MOST_HELD_OBJECTS)
        throw new BadFileError('The file’s history is too costly to replay.');
      if (work + replay.work - pausedAt > WORK_BETWEEN_PAUSES) {
        pausedAt = work + replay.work;
        yield undefined;
      }
    }
    work += replay.work;
    yield { number, after, before, body };
  }
  const lengths = [0, ...shaped.map(({ events }) => events.length)];
  if (branches.some(({ row, event }) => event > (lengths[row] ?? -1))) {
    throw new BadFileError('The file is damaged: a branch ends at a moment that it does not have.');
  }
  return checking('its newest moment', () => take(head));
}
