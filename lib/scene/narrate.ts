// Which event to explain at a moment. The words themselves come from the model's `explain`.
import type { Cluster, RecentEvent } from '../cluster/model/cluster';
import { ACTOR_NAMES, type Actor, type ClusterEvent } from '../cluster/model/events';
import { explain } from '../cluster/model/explain';
import type { ReasonCode } from '../cluster/model/reasons';
import { beatsLanded, beatsOf, isWorkloadController, isWrite, type Beat, type Phase } from './beats';
import { eventsOf, type Position, type Timeline } from './timeline';

/** What follows from a decision as a matter of course. The why panel keeps to the decision meanwhile. */
const ROUTINE: readonly ReasonCode[] = [
  'scheduler.bound',
  'kubelet.ready',
  'kubelet.removed',
  'kubelet.reported',
  'claim.bound',
  'sim.time-passed',
];

/** What follows these only makes up for them. */
const MEMORABLE: readonly ReasonCode[] = ['replicaset.too-many', 'owner.released'];

function isRoutine({ reason }: ClusterEvent): boolean {
  return ROUTINE.includes(reason.code);
}

export function decisionOf(event: ClusterEvent): RecentEvent {
  const { at, actor, subject, reason } = event;
  return { at, actor, subject, reason, key: 'key' in event ? event.key : '' };
}

export function isResting({ reason }: RecentEvent): boolean {
  return reason.code.endsWith('.steady');
}

/** What each actor now rests on or waits for; those who wait come first. */
export function standingVerdicts({ verdicts, world, clock }: Cluster): RecentEvent[] {
  const stopped: RecentEvent = {
    at: clock,
    actor: 'world',
    key: '',
    reason: { code: 'sim.controllers', action: 'stop' },
  };
  const standing = Object.entries(verdicts).flatMap(([key, byActor]) =>
    (Object.keys(ACTOR_NAMES) as Actor[]).flatMap((actor) => {
      const reason = byActor[actor];
      return reason ? [{ at: clock, actor, key, reason }] : [];
    }),
  );
  // A stopped controller's last verdict says nothing about the present.
  if (world.controllersSince === null)
    return [stopped, ...standing.filter(({ actor }) => ['scheduler', 'kubelet', 'drain'].includes(actor))];
  // A Deployment speaks for its ReplicaSets.
  const rank = (verdict: RecentEvent): number =>
    isResting(verdict) ? 1 + Number(verdict.actor === 'replicaset') : 0;
  return standing.sort((a, b) => rank(a) - rank(b));
}

/** One line for a beat, however many like events share it. */
export function summaryOf({ lead, events, seconds }: Beat): string {
  const decision = decisionOf(lead);
  if (lead.type === 'clock' && events.length > 1)
    return explain({ ...decision, reason: { code: 'sim.time-passed', seconds } }).summary;
  const others = new Set(events.map((event) => decisionOf(event).key)).size - 1;
  return explain(decision).summary + (others ? ` · ${others} more like it` : '');
}

export interface Why {
  decision?: RecentEvent;
  /** The other actors who wait, or failing that one who rests. */
  standing: RecentEvent[];
}

interface Moment {
  timeline: Timeline;
  position: Position;
  cluster: Cluster;
  beat: Beat | undefined;
  phase: Phase | null;
  pinned: boolean;
}

/** What a finished segment is remembered for: a wait, else a ranking or a release, else the last thing that a controller did. */
function upshotOf(decisions: ClusterEvent[], standing: RecentEvent[]): RecentEvent | undefined {
  const deed =
    decisions.findLast(({ reason }) => MEMORABLE.includes(reason.code)) ??
    decisions.findLast((event) => isWrite(event) && event.actor !== 'user' && event.actor !== 'world');
  const waits = standing.filter((verdict) => !isResting(verdict));
  const beganHere = ({ actor, key }: RecentEvent): boolean =>
    decisions.some((event) => event.type === 'verdict' && event.actor === actor && event.key === key);
  const waiting = waits.find(beganHere) ?? waits[0];
  return waiting ?? (deed && decisionOf(deed));
}

/** Verdicts are recorded after the writes of their second, so for a while an old one stands that no longer holds. */
function isOvertaken({ at, actor, key }: RecentEvent, toCome: ClusterEvent[]): boolean {
  return toCome.some(
    (event) => event.type === 'verdict' && event.at === at && event.actor === actor && event.key === key,
  );
}

export function whyAt({ timeline, position, cluster, beat, phase, pinned }: Moment): Why {
  const verdicts = standingVerdicts(cluster);
  const events = eventsOf(timeline, position.segment);
  const beats = beatsOf(events);
  const settled = phase === null && position.event === events.length;
  // A decision is not told before the controller has got as far as comparing.
  const deciding = phase === 'compare' || phase === 'request';
  const decisions = beats
    .slice(0, beatsLanded(beats, position.event) + Number(deciding))
    .map(({ lead }) => lead)
    .filter((lead) => !isRoutine(lead));
  const asked =
    pinned && beat && beat.lead.type !== 'clock' && !(settled && isRoutine(beat.lead))
      ? beat.lead
      : undefined;
  const upshot = settled && !asked ? (upshotOf(decisions, verdicts) ?? verdicts[0]) : undefined;
  const latest = asked ?? decisions.at(-1);
  const shown = upshot ?? (latest && decisionOf(latest)) ?? verdicts[0];
  const others = verdicts.filter(
    ({ actor, key, reason }) =>
      !(shown?.actor === actor && shown.key === key && shown.reason.code === reason.code),
  );
  const toCome = events.slice(position.event);
  const waiting = others.filter((verdict) => !isResting(verdict) && !isOvertaken(verdict, toCome));
  const resting =
    settled && shown && !verdicts.includes(shown)
      ? others.filter(({ actor }) => isWorkloadController(actor)).slice(0, 1)
      : [];
  return { decision: shown, standing: waiting.length ? waiting : resting };
}

interface LogLine {
  beat: Beat;
  /** Where the beat has just landed. */
  position: Position;
}

/** The last `most` beats that have landed, oldest first. */
export function logAt(timeline: Timeline, position: Position, most: number): LogLine[] {
  const lines: LogLine[] = [];
  for (let segment = position.segment; segment >= 0 && lines.length < most; segment--) {
    const beats = beatsOf(eventsOf(timeline, segment));
    const landed = segment === position.segment ? beatsLanded(beats, position.event) : beats.length;
    const shown = beats.slice(Math.max(0, landed - most + lines.length), landed);
    lines.unshift(...shown.map((beat) => ({ beat, position: { segment, event: beat.to } })));
  }
  return lines;
}
