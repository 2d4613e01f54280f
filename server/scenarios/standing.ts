// The two statements of a command: reading where a scenario stands, and moving it on.
import { LRUCache } from 'lru-cache';
import type { Moment } from '@/lib/history/history';
import type { Viewer } from '../auth/session';
import type { Db } from '../db/client';
import type { HistoryRow, Scenario } from '../db/generated/client';
import { processWide } from '../process-wide';
import { noSuchScenario } from './access';
import { bytesAllowed } from './quota';

export type Standing = Pick<
  Scenario,
  'purpose' | 'subject' | 'headEvent' | 'version' | 'historyBytes' | 'historyRows'
> & {
  headId: string;
  accountBytes: number;
  /** The row that an earlier try of this request stored. */
  doneBody: string | null;
  doneParentId: string | null;
  doneParentEvent: number | null;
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
  return left && (at ? at.row === left.standing.headId : !left.shared) ? left.standing : undefined;
}

export async function loadStanding(db: Db, userId: string, id: string, rowId: string): Promise<Standing> {
  const [standing] = await db.$queryRaw<Standing[]>`
    SELECT s.purpose::text, s.subject, s."headId", s."headEvent", s.version, s."historyBytes", s."historyRows",
      (SELECT sum("writtenBytes")::float8 FROM "Scenario" WHERE "ownerId" = ${userId}) AS "accountBytes",
      done.body AS "doneBody", done."parentId" AS "doneParentId", done."parentEvent" AS "doneParentEvent"
    FROM "Scenario" s LEFT JOIN "HistoryRow" done ON done.id = ${rowId}
    WHERE s.id = ${id} AND s."ownerId" = ${userId} AND s."deletedAt" IS NULL`;
  if (!standing) throw noSuchScenario();
  return standing;
}

/**
 * One statement, so one transaction: the head moves, the row is added and a left head is kept, or none of them. It
 * checks the owner, the version, the quota and the request id itself, so it is safe on a stale standing.
 */
export async function commit(
  db: Db,
  viewer: Viewer,
  standing: Standing,
  row: HistoryRow,
  summary: string,
): Promise<boolean> {
  const { headId, headEvent, version, historyRows, historyBytes, accountBytes } = standing;
  const branches = row.parentId !== headId || row.parentEvent !== headEvent;
  const added = await db.$executeRaw`
    WITH moved AS (
      UPDATE "Scenario" SET "headId" = ${row.id}, "headEvent" = ${row.eventCount}, version = version + 1,
        summary = ${summary}, "historyRows" = "historyRows" + 1, "historyBytes" = "historyBytes" + ${row.bytes},
        "writtenBytes" = "writtenBytes" + ${row.bytes}, "updatedAt" = ${new Date()}
      WHERE id = ${row.chargedTo} AND "ownerId" = ${viewer.id} AND "deletedAt" IS NULL
        AND version = ${version} AND "headId" = ${headId}
        AND (SELECT sum("writtenBytes") FROM "Scenario" WHERE "ownerId" = ${viewer.id}) <= ${bytesAllowed(viewer) - row.bytes}
        AND NOT EXISTS (SELECT FROM "HistoryRow" WHERE id = ${row.id})
      RETURNING id, "updatedAt"
    ), kept AS (
      INSERT INTO "Branch" ("scenarioId", "rowId", event, "leftAt")
      SELECT id, ${headId}, ${headEvent}, "updatedAt" FROM moved WHERE ${branches}
      ON CONFLICT DO NOTHING
    )
    INSERT INTO "HistoryRow"
      (id, "parentId", "parentEvent", "eventCount", label, body, checkpoint, "untilCheckpoint", bytes, "chargedTo")
    SELECT ${row.id}, ${row.parentId}, ${row.parentEvent}, ${row.eventCount}, ${row.label}, ${row.body},
      ${row.checkpoint}, ${row.untilCheckpoint}, ${row.bytes}, id FROM moved`;
  if (!added) return false;
  const key = `${viewer.id}:${row.chargedTo}`;
  lastLeft().set(key, {
    shared: lastLeft().get(key)?.standing.version !== version,
    standing: {
      ...standing,
      headId: row.id,
      headEvent: row.eventCount,
      version: version + 1,
      historyRows: historyRows + 1,
      historyBytes: historyBytes + row.bytes,
      accountBytes: accountBytes + row.bytes,
    },
  });
  return true;
}
