import { CLAIM_PROTECTION } from '../api/server-fields';
import { isDeleting, type PersistentVolumeClaim, type Pod } from '../model/objects';
import type { ClusterView } from '../store';
import { report, update, withoutFinalizer, type Controller, type Plan } from './controller';

/** There is always a volume to be had. */
function bind(claim: PersistentVolumeClaim): Plan {
  const { spec, metadata } = claim;
  const bound: PersistentVolumeClaim = {
    ...claim,
    spec: { ...spec, volumeName: spec.volumeName ?? `pvc-${metadata.uid}` },
    status: { phase: 'Bound', accessModes: spec.accessModes, capacity: spec.resources?.requests },
  };
  return { subject: claim, writes: [report(bound, { code: 'claim.bound' })] };
}

/** A deleted claim stays for as long as a Pod on a Node uses it. */
function protect(claim: PersistentVolumeClaim, view: ClusterView): Plan {
  const { name, namespace } = claim.metadata;
  const usesIt = ({ spec }: Pod): boolean =>
    Boolean(
      spec.nodeName &&
      spec.volumes?.some(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName === name),
    );
  const user = view.list('Pod', namespace).find(usesIt);
  if (user) return { subject: claim, verdict: { code: 'claim.in-use', pod: user.metadata.name } };
  return {
    subject: claim,
    writes: [update(withoutFinalizer(claim, CLAIM_PROTECTION), { code: 'claim.released' })],
  };
}

export const volumeController: Controller = {
  actor: 'volumes',
  watches: ['PersistentVolumeClaim', 'Pod'],
  *reconcile(view) {
    for (const claim of view.list('PersistentVolumeClaim')) {
      if (isDeleting(claim)) yield protect(claim, view);
      else if (claim.status.phase !== 'Bound') yield bind(claim);
    }
  },
};
