import { setTimeout as delay } from 'node:timers/promises';
import { processWide } from '../process-wide';

/** Ordinary commands take a few milliseconds, and never earn a rest. */
const LONG_MS = 40;
/** Storing and sending a result costs about as much again, so this leaves others two thirds of the thread. */
const REST_PER_MS = 4;
const LONGEST_REST_MS = 4000;
/** With nobody else at work for this long, there is no one to make way for. */
const ALONE_AFTER_MS = 10_000;

interface Floor {
  resting: Map<string, Promise<unknown>>;
  lastUser?: string;
  changedHandsAt: number;
}

/**
 * Simulating, parsing or replaying holds the one thread that serves everybody. After a long stretch of it, the same user's
 * next one waits, in whichever scenario, so that others' requests get through.
 */
export async function fairly<Result>(userId: string, work: () => Result): Promise<Result> {
  const floor = processWide<Floor>('fair-share', () => ({ resting: new Map(), changedHandsAt: -Infinity }));
  while (floor.resting.has(userId)) await floor.resting.get(userId);
  const started = performance.now();
  if (floor.lastUser !== undefined && floor.lastUser !== userId) floor.changedHandsAt = started;
  floor.lastUser = userId;

  const result = work();
  const took = performance.now() - started;
  if (took >= LONG_MS && started - floor.changedHandsAt < ALONE_AFTER_MS) {
    const rest = delay(Math.min(took * REST_PER_MS, LONGEST_REST_MS));
    floor.resting.set(
      userId,
      rest.then(() => floor.resting.delete(userId)),
    );
  }
  return result;
}
