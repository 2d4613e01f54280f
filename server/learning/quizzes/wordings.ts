import { LRUCache } from 'lru-cache';
import type { Wording } from '@/lib/lessons/quiz/variant';
import type { Db } from '../../db/client';
import { processWide } from '../../process-wide';
import { WORDING_FORMAT } from './formats';

const MOST_REMEMBERED = 2000;

/** A variant never changes, so what one request has read serves every other. */
function remembered(): LRUCache<string, Wording> {
  return processWide('wordings', () => new LRUCache<string, Wording>({ max: MOST_REMEMBERED }));
}

export function rememberWording(variantId: string, wording: Wording): void {
  remembered().set(variantId, wording);
}

/** The words and keys of questions as they were asked, in at most one query. */
export async function wordingOf(db: Db, variantIds: readonly string[]): Promise<Map<string, Wording>> {
  const found = new Map<string, Wording>();
  const missing = new Set<string>();
  for (const id of variantIds) {
    const wording = remembered().get(id);
    if (wording) found.set(id, wording);
    else missing.add(id);
  }
  if (missing.size === 0) return found;
  const rows = await db.questionVariant.findMany({
    where: { id: { in: [...missing] } },
    select: { id: true, question: true },
  });
  for (const { id, question } of rows) {
    const wording = WORDING_FORMAT.read(question);
    found.set(id, wording);
    rememberWording(id, wording);
  }
  return found;
}
