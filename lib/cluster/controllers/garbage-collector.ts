import { CASCADE_FINALIZERS } from '../api/deletion';
import { findKind } from '../api/kinds';
import { countOf } from '../model/collections';
import { isDeleting, type KubeObject, type OwnerReference } from '../model/objects';
import { remove, update, withoutFinalizer, type Controller, type Plan } from './controller';
import { ownersBut, withOwners } from './workloads/ownership';

function isDeletingWith(object: KubeObject, cascade: keyof typeof CASCADE_FINALIZERS): boolean {
  return isDeleting(object) && (object.metadata.finalizers?.includes(CASCADE_FINALIZERS[cascade]) ?? false);
}

function referenceTo(owner: KubeObject, dependent: KubeObject): OwnerReference | undefined {
  return dependent.metadata.ownerReferences?.find(({ uid }) => uid === owner.metadata.uid);
}

/** An owner under `--cascade=orphan` goes once its dependents no longer name it. */
function orphanDependents(owner: KubeObject, objects: readonly KubeObject[]): Plan {
  const reason = { code: 'gc.orphaned', owner: owner.metadata.name, ownerKind: owner.kind } as const;
  const writes = objects
    .filter((object) => object !== owner && referenceTo(owner, object))
    .map((dependent) => update(withOwners(dependent, ownersBut(dependent, owner.metadata.uid)), reason));
  writes.push(
    update(withoutFinalizer(owner, CASCADE_FINALIZERS.orphan), { code: 'gc.finished', cascade: 'orphan' }),
  );
  return { subject: owner, writes };
}

/** An owner under `--cascade=foreground` goes after its dependents. */
function awaitDependents(owner: KubeObject, objects: readonly KubeObject[]): Plan {
  const count = countOf(objects, (object) => referenceTo(owner, object)?.blockOwnerDeletion ?? false);
  if (count > 0) return { subject: owner, verdict: { code: 'gc.dependents-left', count } };
  const released = withoutFinalizer(owner, CASCADE_FINALIZERS.foreground);
  return { subject: owner, writes: [update(released, { code: 'gc.finished', cascade: 'foreground' })] };
}

/** An object is deleted when none of its owners is left, or all of them are waiting for it to go. */
function followOwners(object: KubeObject, byUid: Map<string, KubeObject>): Plan | undefined {
  const references = object.metadata.ownerReferences;
  const lost = references?.filter(({ uid, kind }) => {
    const owner = byUid.get(uid);
    // An owner of a kind that this cluster does not serve cannot be looked up, and is given the benefit of the doubt.
    return owner ? isDeletingWith(owner, 'foreground') : findKind(kind) !== undefined;
  });
  if (!references || !lost?.[0]) return undefined;
  if (lost.length < references.length) {
    const kept = withOwners(object, ownersBut(object, ...lost.map(({ uid }) => uid)));
    return { subject: object, writes: [update(kept, { code: 'bookkeeping' })] };
  }
  const { name: owner, kind: ownerKind, uid } = lost[0];
  if (!byUid.has(uid))
    return { subject: object, writes: [remove(object, { code: 'gc.owner-gone', owner, ownerKind })] };
  const cascade = [...byUid.values()].some((other) => referenceTo(object, other)) ? 'foreground' : undefined;
  return {
    subject: object,
    writes: [remove(object, { code: 'gc.owner-waiting', owner, ownerKind }, { cascade })],
  };
}

export const garbageCollector: Controller = {
  actor: 'garbage-collector',
  watches: 'everything',
  *reconcile(view) {
    const objects = view.all();
    // Orphaning rewrites other objects, so it gets a pass to itself.
    const orphaning = objects.find((object) => isDeletingWith(object, 'orphan'));
    if (orphaning) return yield orphanDependents(orphaning, objects);

    const byUid = new Map<string, KubeObject>();
    for (const object of objects) byUid.set(object.metadata.uid, object);
    for (const object of objects) {
      const plan = isDeleting(object) ? undefined : followOwners(object, byUid);
      if (plan) yield plan;
    }
    for (const owner of objects)
      if (isDeletingWith(owner, 'foreground')) yield awaitDependents(owner, objects);
  },
};
