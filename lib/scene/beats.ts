import type { Actor, ClusterEvent } from '../cluster/model/events';
import { isQuiet } from '../cluster/model/reasons';

/** The watch event reaches the controller, it compares, its request travels, the object changes. */
export type Phase = 'watch' | 'compare' | 'request' | 'change';

/** One decision, as the stage plays it. */
export interface Beat {
  /** The segment's events from `from` up to `to` land together, quiet ones included. */
  from: number;
  to: number;
  /** The first of the like events that share the beat. */
  lead: ClusterEvent;
  events: ClusterEvent[];
  /** Always ends with `change`. */
  phases: Phase[];
  /** How long each phase lasts, as a share of its full length. */
  tempo: number;
}

const PHASE_MS: Record<Phase, number> = { watch: 750, compare: 850, request: 750, change: 800 };
/** Past this many beats a segment plays faster, so that a large rollout does not take all afternoon. */
const UNHURRIED_BEATS = 40;

const WORKLOAD_CONTROLLERS: readonly Actor[] = ['replicaset', 'deployment', 'daemonset', 'statefulset'];

export function isWorkloadController(actor: Actor): boolean {
  return WORKLOAD_CONTROLLERS.includes(actor);
}

export function isWrite(
  event: ClusterEvent,
): event is Extract<ClusterEvent, { type: 'create' | 'update' | 'remove' }> {
  return event.type === 'create' || event.type === 'update' || event.type === 'remove';
}

function isAlike(a: ClusterEvent, b: ClusterEvent): boolean {
  if (a.actor !== b.actor || a.reason.code !== b.reason.code) return false;
  if (a.type === 'clock') return b.type === 'clock';
  if (a.at !== b.at || isWrite(a) !== isWrite(b)) return false;
  if (!isWorkloadController(a.actor)) return true;
  return isWrite(a) && a.subject === b.subject;
}

function phasesOf(event: ClusterEvent, previous: ClusterEvent | undefined): Phase[] {
  const request: Phase[] = isWrite(event) ? ['request', 'change'] : ['change'];
  if (!isWorkloadController(event.actor)) return request;
  const samePass = previous?.actor === event.actor && previous.at === event.at;
  return samePass ? ['compare', ...request] : ['watch', 'compare', ...request];
}

function splitIntoBeats(events: ClusterEvent[]): Beat[] {
  const beats: Beat[] = [];
  const seen = new Set<string>();
  events.forEach((event, index) => {
    const last = beats.at(-1);
    if (isQuiet(event.reason)) {
      if (last) last.to = index + 1;
    } else if (last && isAlike(last.lead, event)) {
      last.events.push(event);
      last.to = index + 1;
    } else {
      // A kind of decision is new once; after that it needs less time to be read.
      const tempo = seen.has(event.reason.code) ? 0.55 : 1;
      seen.add(event.reason.code);
      beats.push({
        from: last?.to ?? 0,
        to: index + 1,
        lead: event,
        events: [event],
        phases: phasesOf(event, last?.lead),
        tempo,
      });
    }
  });
  const hurry = Math.max(0.25, Math.min(1, UNHURRIED_BEATS / beats.length));
  for (const beat of beats) beat.tempo *= hurry;
  return beats;
}

const known = new WeakMap<ClusterEvent[], Beat[]>();

/** A segment's beats, which cover all of its events; there are none if every event is quiet. */
export function beatsOf(events: ClusterEvent[]): Beat[] {
  const beats = known.get(events) ?? splitIntoBeats(events);
  known.set(events, beats);
  return beats;
}

/** How many of the beats have landed once `event` events are applied. */
export function beatsLanded(beats: Beat[], event: number): number {
  return beats.findLastIndex(({ to }) => to <= event) + 1;
}

export function phaseMs(beat: Beat, phase: Phase): number {
  return Math.round(PHASE_MS[phase] * beat.tempo);
}
