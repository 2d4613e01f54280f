import { noticesFor } from '@/lib/cluster/api/unmodelled';
import type { Manifest } from '@/lib/cluster/model/objects';
import type { Context } from '../command/context';
import { dryRunOf } from '../command/report';

/** Says, once in a cluster's life, which part of a written object the simulator keeps without acting on it. */
export function giveNotices(context: Context, sent: Manifest): void {
  if (dryRunOf(context)) return;
  const { noticesGiven, gates } = context.view.world;
  const fresh = noticesFor(sent, gates).filter(({ id }) => !noticesGiven.includes(id));
  if (!fresh.length) return;
  for (const { text } of fresh) context.warn(`Note: ${text}`);
  context.simulation.changeWorld(
    { noticesGiven: [...noticesGiven, ...fresh.map(({ id }) => id)] },
    context.cause,
  );
}
