// The history of templates that DaemonSets and StatefulSets keep as ControllerRevisions.
import { isDeleting, type ControllerRevision, type DaemonSet, type StatefulSet } from '../../model/objects';
import { REVISION_LABEL } from '../../model/pods';
import { templateHash } from '../../names';
import type { ClusterView } from '../../store';
import { create, remove, reportStatus, update, type Write } from '../controller';
import { claim, controllerReference } from './ownership';
import { canonicalTemplate, imagesOf } from './templates';

type Keeper = DaemonSet | StatefulSet;

export interface History {
  /** Oldest first. */
  revisions: ControllerRevision[];
  /** The one that holds `spec.template`. */
  latest: ControllerRevision;
}

function fileTemplate(set: Keeper, revision: number, view: ClusterView): Write[] {
  const { name: setName, namespace, annotations } = set.metadata;
  const { template } = set.spec;
  const collisionCount = set.status.collisionCount ?? 0;
  const hash = templateHash(canonicalTemplate(template), collisionCount);
  const name = `${setName}-${hash}`;
  if (view.get('ControllerRevision', namespace, name)) {
    return reportStatus(set, { ...set.status, collisionCount: collisionCount + 1 });
  }
  const hashLabel = set.kind === 'DaemonSet' ? REVISION_LABEL : 'controller.kubernetes.io/hash';
  const labels = { ...template.metadata?.labels, [hashLabel]: hash };
  const record = {
    apiVersion: 'apps/v1',
    kind: 'ControllerRevision',
    metadata: { name, namespace, labels, annotations, ownerReferences: [controllerReference(set)] },
    data: { spec: { template: { $patch: 'replace', ...template } } },
    revision,
  };
  return [create(record, { code: 'revision.filed', revision, images: imagesOf(template) })];
}

/** The set's history; or, while its template is not yet filed under the highest number, the writes that file it. */
export function syncHistory(set: Keeper, view: ClusterView): History | Write[] {
  const { owned, writes } = claim(set, 'ControllerRevision', view);
  if (writes.length) return writes;
  const revisions = owned.sort((a, b) => a.revision - b.revision);
  const wanted = canonicalTemplate(set.spec.template);
  const latest = revisions.findLast(({ data }) => canonicalTemplate(data.spec.template) === wanted);
  if (latest && latest === revisions.at(-1)) return { revisions, latest };
  if (isDeleting(set)) return [];
  const revision = (revisions.at(-1)?.revision ?? 0) + 1;
  if (!latest) return fileTemplate(set, revision, view);
  const renumbered = { ...latest, revision };
  return [update(renumbered, { code: 'revision.reused', revision, was: latest.revision })];
}

export function trimHistory(unused: readonly ControllerRevision[], surplus: number, limit: number): Write[] {
  return unused
    .slice(0, Math.max(0, surplus))
    .filter((old) => !isDeleting(old))
    .map((old) => remove(old, { code: 'revision.trimmed', revision: old.revision, limit }));
}
