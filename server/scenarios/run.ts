import { ROW_FORMAT } from '@/lib/history/formats';
import { isSameMoment, type Entry, type Moment, type RowBody } from '@/lib/history/history';
import { labelOf } from '@/lib/history/rows';
import { summarize } from '@/lib/history/summary';
import { runCommand, type CommandResult, type RunOptions } from '@/lib/kubectl/run';
import { LIMITS } from '@/lib/limits';
import type { Viewer } from '../auth/session';
import type { Db } from '../db/client';
import { Refusal } from '../refusal';
import { ownMoment } from './access';
import { judge, vet, type Judgement } from './challenge';
import { fairly } from './fair-share';
import { draftRow, endOf, newId, rowIdFor } from './history/draft';
import { rememberMoment, stateAt } from './history/moments';
import { assertAccountFits, assertHistoryFits } from './quota';
import { commit, guessStanding, loadStanding, type Standing } from './standing';

export interface RunRequest {
  id: string;
  command: string;
  stdin?: string;
  at?: Moment;
  requestId?: string;
  ticks?: RunOptions['ticks'];
}

export interface RunReply extends Pick<Entry, 'code' | 'stdout' | 'stderr' | 'events' | 'label'> {
  more: boolean;
  /** The row that was stored, and where it hangs. Null when an empty command found nothing to do. */
  stored: { id: string; parent: Moment } | null;
  /** The scenario's newest moment before this request; with it a tab can tell that another has been at work. */
  previous: Moment;
  follow?: CommandResult['follow'];
  edit?: CommandResult['edit'];
  challenge?: Judgement;
}

/** Longer output is answered whole, and stored cut: `get -o yaml` on a full cluster would soon fill a history. */
const STORED_OUTPUT_LENGTH = 256 * 1024;
/** Each lost race is another request's success, so only a flood from several instances gets this far. */
const MOST_TRIES = 50;

function storedOutput(text: string): string {
  if (text.length <= STORED_OUTPUT_LENGTH) return text;
  return `${text.slice(0, STORED_OUTPUT_LENGTH)}\n… (the rest of this output was not kept)\n`;
}

function replyOf(body: RowBody, stored: RunReply['stored'], previous: Moment): RunReply {
  const { command, code, stdout, stderr, events, more = false } = body;
  return { code, stdout, stderr, more, events, label: labelOf(command), stored, previous };
}

/** Undefined when another request moved the head first. */
async function tryToRun(
  db: Db,
  viewer: Viewer,
  request: RunRequest,
  rowId: string,
  standing: Standing,
): Promise<RunReply | undefined> {
  const { id, command, stdin, ticks = 'until-calm' } = request;
  const head = { row: standing.headId, event: standing.headEvent };
  if (standing.doneBody && standing.doneParentId) {
    const body = ROW_FORMAT.read(standing.doneBody);
    if (body.command !== command || body.stdin !== stdin) {
      throw new Refusal('conflict', 'That request id was already used for another command.');
    }
    const parent = { row: standing.doneParentId, event: standing.doneParentEvent ?? 0 };
    return replyOf(body, { id: rowId, parent }, head);
  }
  assertHistoryFits(standing.historyBytes, standing.historyRows + 1);
  assertAccountFits(viewer, standing.accountBytes);
  vet(standing, command);

  const at = await ownMoment(db, { id, head }, request.at);
  const seen = await stateAt(db, at);
  const result = await fairly(viewer.id, () =>
    runCommand(seen.cluster, { command, stdin }, { ticks, budget: LIMITS.requestWork }),
  );
  const { code, stdout, stderr, follow, edit } = result;
  // A look at the past must not branch: it is filed after the newest moment, and changes nothing there.
  const looksBack = result.readOnly && !isSameMoment(at, head);
  const { events, more } = looksBack ? { events: [], more: false } : result;
  const body = { command, stdin, code, stdout, stderr, events, ...(more && { more }) };
  if (!command.trim() && !events.length) return replyOf(body, null, head);

  const [parent, before] = looksBack ? [head, await stateAt(db, head)] : [at, seen];
  const cluster = looksBack ? before.cluster : result.cluster;
  const row = draftRow(rowId, id, parent, before, {
    ...body,
    stdout: storedOutput(stdout),
    stderr: storedOutput(stderr),
  });
  assertHistoryFits(standing.historyBytes + row.bytes, standing.historyRows + 1);
  assertAccountFits(viewer, standing.accountBytes + row.bytes);
  if (!(await commit(db, viewer, standing, row, summarize(cluster)))) return undefined;
  rememberMoment(endOf(row), { cluster, untilCheckpoint: row.untilCheckpoint }, head);
  return { ...replyOf(body, { id: rowId, parent }, head), follow, edit };
}

async function runOnce(
  db: Db,
  viewer: Viewer,
  request: RunRequest,
  rowId: string,
): Promise<[RunReply, Standing]> {
  const guessed = guessStanding(viewer.id, request.id, request.at);
  if (guessed) {
    // Nothing short of a stored row proves the guess, so any other outcome is worked out again from the database.
    const reply = await tryToRun(db, viewer, request, rowId, guessed).catch(() => undefined);
    if (reply?.stored) return [reply, guessed];
  }
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const standing = await loadStanding(db, viewer.id, request.id, rowId);
    const reply = await tryToRun(db, viewer, request, rowId, standing);
    if (reply) return [reply, standing];
  }
  throw new Refusal(
    'conflict',
    'Too many commands reached this scenario at once. This one did not run; send it again.',
  );
}

/** Runs a command and stores it before answering. That usually costs one statement. */
export async function runInScenario(db: Db, viewer: Viewer, request: RunRequest): Promise<RunReply> {
  const rowId = request.requestId ? rowIdFor(request.id, request.requestId) : newId();
  const [reply, standing] = await runOnce(db, viewer, request, rowId);
  const head =
    reply.stored && !standing.doneBody ? { row: rowId, event: reply.events.length } : reply.previous;
  return { ...reply, challenge: await judge(db, { ...standing, id: request.id, head }) };
}
