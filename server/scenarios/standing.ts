// The two statements of a command: reading where a scenario stands, and moving it on.
import { LRUCache } from 'lru-cache';
import { ROW_FORMAT } from '@/lib/history/formats';
import type { Moment, RowBody } from '@/lib/history/history';
import type { Viewer } from '../auth/session';
import type { Db } from '../db/client';
import type { HistoryRow, Scenario } from '../db/generated/client';
import { processWide } from '../process-wide';
import { noSuchScenario } from './access';
import { endOf } from './history/draft';
import { bytesAllowed } from './quota';

/** All that a command needs to know of its scenario. */
export interface Standing extends Pick<
  Scenario,
  'id' | 'purpose' | 'subject' | 'version' | 'historyBytes' | 'historyRows'
> {
  head: Moment;
  /** What its owner has stored, in every scenario. */
  accountBytes: number;
}

/** The row that an earlier try of a request stored. */
export interface EarlierTry {
  parent: Moment;
  body: RowBody;
}

type StandingRow = Omit<Standing, 'head'> & {
  headId: string;
  headEvent: number;
  parentId: string | null;
  parentEvent: number;
  body: string;
};

interface Left {
  standing: Standing;
  /** Something else changed the scenario between this instance's last two commands. */
  shared: boolean;
}

const MOST_REMEMBERED = 5000;

function lastLeft(): LRUCache<string, Left> {
  return processWide('standings', () => new LRUCache<string, Left>({ max: MOST_REMEMBERED }));
}

/** Where this instance left the scenario, if it is likely to be there still. Only `commit` can confirm it. */
export function guessStanding(userId: string, id: string, at: Moment | undefined): Standing | undefined {
  const left = lastLeft().get(`${userId}:${id}`);
  return left && (at ? at.row === left.standing.head.row : !left.shared) ? left.standing : undefined;
}

export async function loadStanding(
  db: Db,
  userId: string,
  id: string,
  rowId: string,
): Promise<{ standing: Standing; earlier?: EarlierTry }> {
  const [found] = await db.$queryRaw<StandingRow[]>`
    SELECT s.id, s.purpose::text, s.subject, s."headId", s."headEvent", s.version, s."historyBytes", s."historyRows",
      (SELECT sum("writtenBytes")::float8 FROM "Scenario" WHERE "ownerId" = ${userId}) AS "accountBytes",
      earlier."parentId", earlier."parentEvent", earlier.body
    FROM "Scenario" s LEFT JOIN "HistoryRow" earlier ON earlier.id = ${rowId}
    WHERE s.id = ${id} AND s."ownerId" = ${userId} AND s."deletedAt" IS NULL`;
  if (!found) throw noSuchScenario();
  const { headId, headEvent, parentId, parentEvent, body, ...rest } = found;
  const standing = { ...rest, head: { row: headId, event: headEvent } };
  if (!parentId) return { standing };
  return {
    standing,
    earlier: { parent: { row: parentId, event: parentEvent }, body: ROW_FORMAT.read(body) },
  };
}

/**
 * One statement, so one transaction: the head moves, the row is added and a left head is kept, or none of them. It
 * checks the owner, the version, the quota and the request id itself, so it is safe on a stale standing: it then gives undefined.
 */
export async function commit(
  db: Db,
  viewer: Viewer,
  standing: Standing,
  row: HistoryRow,
  summary: string,
): Promise<Standing | undefined> {
  const { id, head, version, historyRows, historyBytes, accountBytes } = standing;
  const branches = row.parentId !== head.row || row.parentEvent !== head.event;
  const added = await db.$executeRaw`
    WITH moved AS (
      UPDATE "Scenario" SET "headId" = ${row.id}, "headEvent" = ${row.eventCount}, version = version + 1,
        summary = ${summary}, "historyRows" = "historyRows" + 1, "historyBytes" = "historyBytes" + ${row.bytes},
        "writtenBytes" = "writtenBytes" + ${row.bytes}, "updatedAt" = ${new Date()}
      WHERE id = ${id} AND "ownerId" = ${viewer.id} AND "deletedAt" IS NULL
        AND version = ${version} AND "headId" = ${head.row}
        AND (SELECT sum("writtenBytes") FROM "Scenario" WHERE "ownerId" = ${viewer.id}) <= ${bytesAllowed(viewer) - row.bytes}
        AND NOT EXISTS (SELECT FROM "HistoryRow" WHERE id = ${row.id})
      RETURNING id, "updatedAt"
    ), kept AS (
      INSERT INTO "Branch" ("scenarioId", "rowId", event, "leftAt")
      SELECT id, ${head.row}, ${head.event}, "updatedAt" FROM moved WHERE ${branches}
      ON CONFLICT ("scenarioId", "rowId", event) DO UPDATE SET "leftAt" = excluded."leftAt"
    )
    INSERT INTO "HistoryRow"
      (id, "parentId", "parentEvent", "eventCount", label, body, checkpoint, "untilCheckpoint", bytes, "chargedTo")
    SELECT ${row.id}, ${row.parentId}, ${row.parentEvent}, ${row.eventCount}, ${row.label}, ${row.body},
      ${row.checkpoint}, ${row.untilCheckpoint}, ${row.bytes}, id FROM moved`;
  if (!added) return undefined;
  const moved = {
    ...standing,
    head: endOf(row),
    version: version + 1,
    historyRows: historyRows + 1,
    historyBytes: historyBytes + row.bytes,
    accountBytes: accountBytes + row.bytes,
  };
  const key = `${viewer.id}:${id}`;
  lastLeft().set(key, { standing: moved, shared: lastLeft().get(key)?.standing.version !== version });
  return moved;
}
