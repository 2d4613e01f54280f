import { LRUCache } from 'lru-cache';
import { advance, workingCopy } from '@/lib/cluster/model/replay';
import { CHECKPOINT_FORMAT, ROW_FORMAT } from '@/lib/history/formats';
import type { Moment } from '@/lib/history/history';
import { clusterLength } from '@/lib/history/sizes';
import type { Db } from '../../db/client';
import type { HistoryRow } from '../../db/generated/client';
import { processWide } from '../../process-wide';
import type { MomentState } from './draft';

/** Counted as JSON. Moments never change, so no instance can hold a stale one. */
const CACHE_BYTES = 48 * 1024 * 1024;

function cache(): LRUCache<string, MomentState> {
  return processWide(
    'moments',
    () =>
      new LRUCache<string, MomentState>({
        maxSize: CACHE_BYTES,
        sizeCalculation: ({ cluster }) => clusterLength(cluster),
      }),
  );
}

function keyOf({ row, event }: Moment): string {
  return `${row}:${event}`;
}

/** Call it once the row is committed. The moment that it replaces is dropped, so a scenario holds one place. */
export function rememberMoment(moment: Moment, state: MomentState, replaces: Moment): void {
  cache().delete(keyOf(replaces));
  cache().set(keyOf(moment), state);
}

type ChainRow = Pick<HistoryRow, 'body' | 'checkpoint' | 'untilCheckpoint'> & { events: number };

/** Replays from the nearest checkpoint. The caller has checked that its user may see the moment. */
export async function stateAt(db: Db, moment: Moment): Promise<MomentState> {
  const cached = cache().get(keyOf(moment));
  if (cached) return cached;
  // LATERAL with LIMIT keeps each step an index look-up, whatever the planner believes of the table's size.
  const chain = await db.$queryRaw<ChainRow[]>`
    WITH RECURSIVE chain AS (
      SELECT r.*, ${moment.event}::int AS events, 0 AS back FROM "HistoryRow" r WHERE id = ${moment.row}
      UNION ALL
      SELECT parent.*, chain."parentEvent", chain.back + 1
      FROM chain, LATERAL (SELECT * FROM "HistoryRow" WHERE id = chain."parentId" LIMIT 1) parent
      WHERE chain.checkpoint IS NULL
    )
    SELECT body, checkpoint, "untilCheckpoint", events FROM chain ORDER BY back DESC`;
  const [checkpoint, last] = [chain[0]?.checkpoint, chain.at(-1)];
  if (!checkpoint || !last) throw new Error(`No checkpoint leads to history row ${moment.row}.`);
  const cluster = workingCopy(CHECKPOINT_FORMAT.read(checkpoint));
  for (const { body, events } of chain) {
    for (const event of ROW_FORMAT.read(body).events.slice(0, events)) advance(cluster, event);
  }
  const state = { cluster, untilCheckpoint: last.untilCheckpoint };
  cache().set(keyOf(moment), state);
  return state;
}
