import type { Cluster } from '@/lib/cluster/model/cluster';
import { jsonLength } from '@/lib/cluster/model/collections';
import type { ClusterEvent } from '@/lib/cluster/model/events';
import type { KubeObject } from '@/lib/cluster/model/objects';
import { advance, workingCopy } from '@/lib/cluster/model/replay';
import { LIMITS } from '@/lib/limits';
import { sizeText } from '@/lib/text/sizes';
import { checkObject } from './object-shapes';
import { worldShape } from './shapes';

/** A cluster may pass its size limit a little, since the limit stops users' writes and not status. */
const MOST_BYTES = LIMITS.clusterBytes * 1.5;
/** Room for a manifest inside an event, inside a row, inside a file. */
const MOST_DEPTH = LIMITS.manifestDepth * 2;
/** Every edit copies the maps on its path, so many edits to one wide map would take quadratic time. */
const MOST_EDIT_WORK = 50_000_000;

/** Bounded, so that nothing that walks the value later can run out of stack. */
export function checkDepth(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth > MOST_DEPTH) throw new Error(`it is nested more than ${MOST_DEPTH} levels deep`);
  for (const inner of Object.values(value)) checkDepth(inner, depth + 1);
}

/** Replays events that no simulator vouches for, and throws at the first state that a real one could not reach. */
export class CheckedReplay {
  readonly cluster: Cluster;
  /** Roughly the bytes looked at so far, by which a caller can pace and bound the work. */
  work = 0;
  private totals = { objects: 0, pods: 0, nodes: 0, bytes: 0 };

  /** From a cluster that has been checked before, unless `checkAll` follows. */
  constructor(start: Cluster) {
    this.cluster = workingCopy(start);
    this.recount();
  }

  checkAll(): void {
    for (const [key, object] of Object.entries(this.cluster.objects)) checkObject(key, object);
    const stray = Object.keys(this.cluster.verdicts).length - LIMITS.objects;
    if (stray > 0) throw new Error('it has more verdicts than a cluster has objects');
    this.checkWorld();
    this.checkTotals();
    this.work += this.totals.bytes;
  }

  apply(event: ClusterEvent): void {
    const key = 'key' in event ? event.key : undefined;
    const before = key ? this.cluster.objects[key] : undefined;
    if (key && Boolean(before) === (event.type === 'create') && event.type !== 'verdict') {
      throw new Error(before ? `it creates ${key}, which exists` : `it changes ${key}, which does not exist`);
    }
    if (
      'patch' in event &&
      event.patch.length * (jsonLength(before ?? this.cluster.world) / 8 + event.patch.length) >
        MOST_EDIT_WORK
    ) {
      throw new Error('it makes too many changes at once');
    }
    if (event.type !== 'reset' && event.at < this.cluster.clock) throw new Error('it turns the clock back');
    advance(this.cluster, event);
    this.work += 100;
    if (event.type === 'reset') {
      this.recount();
      this.checkAll();
    } else if (event.type === 'world') {
      this.checkWorld();
    } else if (key && event.type !== 'verdict') {
      this.checkWrite(key, before);
    }
  }

  private checkWrite(key: string, before: KubeObject | undefined): void {
    const after = this.cluster.objects[key];
    if (after) {
      checkDepth(after);
      checkObject(key, after, before);
    }
    this.count(before, -1);
    this.count(after, 1);
    this.checkTotals();
    this.work += after ? jsonLength(after) : 0;
  }

  private checkWorld(): void {
    const { files, ...facts } = worldShape.parse(this.cluster.world);
    const texts = Object.values(files);
    if (
      texts.length > LIMITS.files ||
      texts.reduce((sum, { length }) => sum + length, 0) > LIMITS.fileBytes
    ) {
      throw new Error('it has more files, or larger ones, than a scenario may keep');
    }
    this.work += jsonLength(facts);
  }

  private checkTotals(): void {
    for (const what of ['objects', 'pods', 'nodes'] as const) {
      if (this.totals[what] > LIMITS[what])
        throw new Error(`its cluster passes the limit of ${LIMITS[what]} ${what}`);
    }
    if (this.totals.bytes > MOST_BYTES)
      throw new Error(`its cluster passes the limit of ${sizeText(LIMITS.clusterBytes)}`);
  }

  private recount(): void {
    this.totals = { objects: 0, pods: 0, nodes: 0, bytes: 0 };
    for (const object of Object.values(this.cluster.objects)) this.count(object, 1);
    this.work += (this.totals.objects + Object.keys(this.cluster.verdicts).length) * 20;
  }

  private count(object: KubeObject | undefined, sign: 1 | -1): void {
    if (!object) return;
    this.totals.objects += sign;
    this.totals.bytes += sign * jsonLength(object);
    if (object.kind === 'Pod') this.totals.pods += sign;
    if (object.kind === 'Node') this.totals.nodes += sign;
  }
}
