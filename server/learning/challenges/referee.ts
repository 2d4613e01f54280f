import { LRUCache } from 'lru-cache';
import { ROW_FORMAT } from '@/lib/history/formats';
import { isSameMoment, type Moment } from '@/lib/history/history';
import { simCommandsIn } from '@/lib/kubectl/shell/sim-commands';
import { findChallenge } from '@/lib/lessons/challenge/catalog';
import type { Challenge } from '@/lib/lessons/challenge/challenge';
import { allowedSim, allowsSim } from '@/lib/lessons/challenge/fair-play';
import { beginTrial, checklistOf, follow, type Checklist, type Trial } from '@/lib/lessons/challenge/judge';
import type { Db } from '../../db/client';
import { processWide } from '../../process-wide';
import { Refusal } from '../../refusal';
import { loadHistory } from '../../scenarios/history/read';

/** Refuses a whole line if any `sim` command in it is one that the challenge does not take. */
export function vetCommand(subject: string, command: string): void {
  const challenge = findChallenge(subject);
  if (!challenge || simCommandsIn(command).every((words) => allowsSim(challenge, words))) return;
  const allowed = allowedSim(challenge).map((start) => `sim ${start}`);
  throw new Refusal('forbidden', `This challenge takes only these sim commands: ${allowed.join(', ')}.`);
}

/** Counted in the objects of their clusters: room for a lecture hall's attempts. */
const MOST_OBJECTS = 10_000;

// Moments never change, so a trial that is tied to one cannot go stale.
function trials(): LRUCache<string, { head: Moment; trial: Trial }> {
  return processWide(
    'challenge-trials',
    () =>
      new LRUCache<string, { head: Moment; trial: Trial }>({
        maxSize: MOST_OBJECTS,
        sizeCalculation: ({ trial }) => 1 + Object.keys(trial.cluster.objects).length,
      }),
  );
}

/** An ordinary command adds one row to a path that has been judged, so only that row is read. */
async function trialAt(db: Db, challenge: Challenge, scenarioId: string, head: Moment): Promise<Trial> {
  const known = trials().get(scenarioId);
  if (known) {
    if (isSameMoment(known.head, head)) return known.trial;
    const row = await db.historyRow.findFirst({
      where: { id: head.row, parentId: known.head.row, parentEvent: known.head.event },
      select: { id: true, label: true, body: true },
    });
    if (row)
      return follow(challenge, known.trial, {
        ...row,
        events: ROW_FORMAT.read(row.body).events.slice(0, head.event),
      });
  }
  const { start, segments } = await loadHistory(db, head);
  return segments.reduce((trial, entry) => follow(challenge, trial, entry), beginTrial(start));
}

/** Judges the path to a scenario's newest moment, and records the outcome. Once solved, an attempt stays solved. */
export async function judgeAttempt(
  db: Db,
  { scenarioId, subject, head }: { scenarioId: string; subject: string; head: Moment },
): Promise<Checklist | undefined> {
  const challenge = findChallenge(subject);
  if (!challenge) return undefined;
  const trial = await trialAt(db, challenge, scenarioId, head);
  trials().set(scenarioId, { head, trial });
  const checklist = checklistOf(challenge, trial);
  const now = new Date();
  await db.challengeAttempt.updateMany({
    // Merely opening an attempt is no activity.
    where: { scenarioId, solvedAt: null, ...(!checklist.solved && { commands: { not: trial.commands } }) },
    data: { commands: trial.commands, updatedAt: now, solvedAt: checklist.solved ? now : null },
  });
  return checklist;
}
