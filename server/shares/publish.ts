import { findExposures, type Exposure } from '@/lib/history/exposure';
import type { History, Moment } from '@/lib/history/history';
import { momentAlone } from '@/lib/history/moment-alone';
import { summarize } from '@/lib/history/summary';
import { LIMITS } from '@/lib/limits';
import { storable } from '@/lib/text/storable';
import type { Viewer } from '../auth/session';
import type { Db } from '../db/client';
import { Refusal } from '../refusal';
import { clusterOf } from '../scenarios/access';
import { storedName } from '../scenarios/create';
import { fairly } from '../scenarios/fair-share';
import { draftRoot, endOf, newId } from '../scenarios/history/draft';
import { loadHistory, loadTree, momentIn } from '../scenarios/history/read';
import { reserveRoom } from '../scenarios/quota';

interface Extent {
  scenarioId: string;
  /** The last moment that goes out; the newest unless given. */
  at?: Moment;
  /** That moment with nothing of its past. */
  alone?: boolean;
}

export interface SharePreview {
  /** The moment that was looked at. Sharing with it sends what was shown, whatever another tab has done since. */
  at: Moment;
  summary: string;
  commands: string[];
  files: string[];
  exposures: Exposure[];
}

export async function previewShare(
  db: Db,
  userId: string,
  { scenarioId, at: asked, alone }: Extent,
): Promise<SharePreview> {
  const { at, cluster } = await clusterOf(db, userId, scenarioId, asked);
  const history: History = alone ? { start: momentAlone(cluster), segments: [] } : await loadHistory(db, at);
  return {
    at,
    summary: summarize(cluster),
    commands: history.segments.map(({ label }) => label).filter(Boolean),
    files: alone ? [] : Object.keys(cluster.world.files),
    exposures: await fairly(userId, () => findExposures(history)),
  };
}

async function startOf(db: Db, head: Moment, start: Moment | undefined): Promise<Moment> {
  const tree = await loadTree(db, [head]);
  return start ? momentIn(tree, start) : { row: tree.pathTo(head)[0]?.id ?? head.row, event: 0 };
}

/** A link opens at `start`, or else at the beginning of its history. */
export async function createShare(
  db: Db,
  viewer: Viewer,
  request: Extent & { title?: string; note?: string; start?: Moment },
): Promise<{ id: string }> {
  const { scenario, at, cluster } = await clusterOf(db, viewer.id, request.scenarioId, request.at);
  const root = request.alone ? draftRoot(scenario.id, momentAlone(cluster)) : undefined;
  const head = root ? endOf(root) : at;
  const start = root ? head : await startOf(db, head, request.start);
  const id = newId();
  await db.$transaction(async (tx) => {
    await reserveRoom(tx, viewer, { scenarios: 0, bytes: root?.bytes ?? 0 });
    if (
      (await tx.share.count({ where: { authorId: viewer.id, revokedAt: null } })) >= LIMITS.sharesPerAccount
    ) {
      throw new Refusal(
        'too-large',
        `You can have ${LIMITS.sharesPerAccount} links. Revoke one to make room.`,
      );
    }
    if (root) {
      await tx.historyRow.createMany({ data: root });
      await tx.scenario.updateMany({
        where: { id: scenario.id },
        data: { writtenBytes: { increment: root.bytes } },
      });
    }
    await tx.share.createMany({
      data: {
        id,
        authorId: viewer.id,
        title: storedName(request.title || scenario.name),
        note: storable(request.note ?? ''),
        summary: summarize(cluster),
        headId: head.row,
        headEvent: head.event,
        startId: start.row,
        startEvent: start.event,
      },
    });
  });
  return { id };
}
