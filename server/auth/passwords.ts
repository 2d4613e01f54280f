import { availableParallelism } from 'node:os';
import * as scrypt from 'better-auth/crypto';
import pLimit, { type LimitFunction } from 'p-limit';
import { processWide } from '../process-wide';

/**
 * Hashes run off the event loop, on Node's four worker threads. A hall signing up at once queues
 * here, which leaves a core for commands and a thread for files and compression.
 */
function turns(): LimitFunction {
  return processWide('hashing', () => pLimit(Math.min(3, Math.max(1, availableParallelism() - 1))));
}

export function hashPassword(password: string): Promise<string> {
  return turns()(() => scrypt.hashPassword(password));
}

export function verifyPassword(attempt: { hash: string; password: string }): Promise<boolean> {
  return turns()(() => scrypt.verifyPassword(attempt));
}
