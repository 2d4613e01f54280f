import { groupBy } from './model/collections';
import type { Cluster, World } from './model/cluster';
import type { ClusterEvent } from './model/events';
import { objectKey, parseKey, type ObjectKey } from './model/keys';
import { controllerOf, type KubeObject, type ObjectOf } from './model/objects';
import { advance, workingCopy } from './model/replay';

/** What a controller or `kubectl` can observe. Lists are in order of creation. */
export interface ClusterView {
  readonly clock: number;
  readonly world: World;
  readonly verdicts: Cluster['verdicts'];
  readonly recent: Cluster['recent'];
  get<Kind extends string>(
    kind: Kind,
    namespace: string | undefined,
    name: string,
  ): ObjectOf<Kind> | undefined;
  /** Without a namespace, those of every namespace. */
  list<Kind extends string>(kind: Kind, namespace?: string): readonly ObjectOf<Kind>[];
  all(): readonly KubeObject[];
  /** The objects whose controller is `owner`; for `null`, those that have none. */
  controlledBy<Kind extends string>(kind: Kind, owner: KubeObject | null): readonly ObjectOf<Kind>[];
}

interface KindIndex {
  byKey: Map<ObjectKey, KubeObject>;
  list?: KubeObject[];
  byController?: Map<string, KubeObject[]>;
}

/** A cluster that events change in place, with the indexes that keep a controller's reads cheap. */
export class Store implements ClusterView {
  /** How many objects have been read; the measure of a controller's work. */
  reads = 0;
  readonly cluster: Cluster;
  #kinds = new Map<string, KindIndex>();

  constructor(cluster: Cluster) {
    this.cluster = workingCopy(cluster);
    this.#indexAll();
  }

  get clock(): number {
    return this.cluster.clock;
  }

  get world(): World {
    return this.cluster.world;
  }

  get verdicts(): Cluster['verdicts'] {
    return this.cluster.verdicts;
  }

  get recent(): Cluster['recent'] {
    return this.cluster.recent;
  }

  get<Kind extends string>(
    kind: Kind,
    namespace: string | undefined,
    name: string,
  ): ObjectOf<Kind> | undefined {
    return this.cluster.objects[objectKey(kind, namespace, name)] as ObjectOf<Kind> | undefined;
  }

  list<Kind extends string>(kind: Kind, namespace?: string): readonly ObjectOf<Kind>[] {
    const index = this.#index(kind);
    const objects = (index.list ??= [...index.byKey.values()]) as ObjectOf<Kind>[];
    this.reads += objects.length;
    return namespace === undefined
      ? objects
      : objects.filter(({ metadata }) => metadata.namespace === namespace);
  }

  all(): readonly KubeObject[] {
    const objects = Object.values(this.cluster.objects);
    this.reads += objects.length;
    return objects;
  }

  controlledBy<Kind extends string>(kind: Kind, owner: KubeObject | null): readonly ObjectOf<Kind>[] {
    const index = this.#index(kind);
    index.byController ??= groupBy<KubeObject>(this.list(kind), (object) => controllerOf(object)?.uid ?? '');
    const objects = (index.byController.get(owner?.metadata.uid ?? '') ?? []) as ObjectOf<Kind>[];
    this.reads += objects.length;
    return objects;
  }

  /** Cheaper than `all`, where order does not matter. */
  unorderedObjects(): KubeObject[] {
    return ([] as KubeObject[]).concat(
      ...[...this.#kinds.values()].map((index) => (index.list ??= [...index.byKey.values()])),
    );
  }

  count(kind?: string): number {
    if (kind) return this.#index(kind).byKey.size;
    return [...this.#kinds.values()].reduce((total, { byKey }) => total + byKey.size, 0);
  }

  apply(event: ClusterEvent): void {
    advance(this.cluster, event);
    if (event.type === 'reset') this.#indexAll();
    if (event.type !== 'create' && event.type !== 'update' && event.type !== 'remove') return;
    const object = this.cluster.objects[event.key];
    const index = this.#index(object?.kind ?? parseKey(event.key).kind);
    if (object) index.byKey.set(event.key, object);
    else index.byKey.delete(event.key);
    index.list = index.byController = undefined;
  }

  #index(kind: string): KindIndex {
    let index = this.#kinds.get(kind);
    if (!index)
      this.#kinds.set(kind, (index = { byKey: new Map(), list: undefined, byController: undefined }));
    return index;
  }

  #indexAll(): void {
    this.#kinds.clear();
    for (const [key, object] of Object.entries(this.cluster.objects))
      this.#index(object.kind).byKey.set(key, object);
  }
}
