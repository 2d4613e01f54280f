import type { Moment } from '@/lib/history/history';
import type { Db } from '../db/client';
import type { Scenario } from '../db/generated/client';
import { judgeAttempt, vetCommand } from '../learning/challenges/referee';

export type Judgement = Awaited<ReturnType<typeof judgeAttempt>>;

type Purposed = Pick<Scenario, 'purpose' | 'subject'>;

/** Refuses a command that the scenario's challenge does not take. */
export function vet({ purpose, subject }: Purposed, command: string): void {
  if (purpose === 'challenge' && subject) vetCommand(subject, command);
}

/** How a challenge stands at the scenario's newest moment; undefined for any other scenario. */
export async function judge(
  db: Db,
  { id, purpose, subject, head }: Purposed & { id: string; head: Moment },
): Promise<Judgement | undefined> {
  return purpose === 'challenge' && subject ? judgeAttempt(db, { scenarioId: id, subject, head }) : undefined;
}
