// Getting the right ordinals to exist: create upward, then scale down from the top.
import { LIMITS } from '../../../limits';
import { isDeleting, type Pod } from '../../model/objects';
import { hasEnded, REVISION_LABEL } from '../../model/pods';
import type { Reason } from '../../model/reasons';
import type { ClusterView } from '../../store';
import { create, remove, update, withMetadata, type Write } from '../controller';
import { podFromTemplate } from '../workloads/templates';
import { applyRetention, claimVolumes, createMissingClaims, departingClaim } from './claims';
import { podName, type Roster } from './roster';

const POD_NAME_LABEL = 'statefulset.kubernetes.io/pod-name';
const POD_INDEX_LABEL = 'apps.kubernetes.io/pod-index';

export interface Step {
  writes: Write[];
  /** The Pod at which OrderedReady stopped. */
  stoppedAt?: Pod;
  verdict?: Reason;
}

/** Under the partition a Pod is built from the current revision, whatever the template now says. */
function isHeldBack({ set, start, partition }: Roster, ordinal: number): boolean {
  const { type, rollingUpdate } = set.spec.updateStrategy;
  // With `type` spelt out and no `rollingUpdate` beside it, the line is wherever the rollout has got to.
  return (
    type === 'RollingUpdate' &&
    ordinal < (rollingUpdate ? partition : start + (set.status.currentReplicas ?? 0))
  );
}

function identityLabels(name: string, ordinal: number): Record<string, string> {
  return { [POD_NAME_LABEL]: name, [POD_INDEX_LABEL]: String(ordinal) };
}

function createPod(roster: Roster, ordinal: number, view: ClusterView): Write[] {
  const { set, start, partition, current } = roster;
  const name = podName(roster, ordinal);
  const source = isHeldBack(roster, ordinal) ? current : roster.update;
  const { template } = source.data.spec;
  const claims = claimVolumes(set, name);
  const volumes = [
    ...claims,
    ...(template.spec.volumes ?? []).filter((volume) => !claims.some((claim) => claim.name === volume.name)),
  ];
  const pod = podFromTemplate(set, template, {
    name,
    labels: { ...identityLabels(name, ordinal), [REVISION_LABEL]: source.metadata.name },
    spec: {
      hostname: name,
      subdomain: set.spec.serviceName || undefined,
      volumes: volumes.length ? volumes : undefined,
    },
  });
  const why = {
    ordinal,
    revision: source.revision,
    partition: partition - start,
    heldBack: source !== roster.update,
  };
  return [
    ...createMissingClaims(set, name, view),
    create(pod, { code: 'statefulset.ordinal-missing', ...why }),
  ];
}

/** An adopted or edited Pod gets its identity back, and its claims follow the retention policy. */
function mendPod({ set }: Roster, pod: Pod, ordinal: number, view: ClusterView): Write[] {
  const { name, labels } = pod.metadata;
  const retention = applyRetention(set, pod, false, view);
  if (labels?.[POD_NAME_LABEL] === name) return retention;
  return [
    update(withMetadata(pod, { labels: { ...labels, ...identityLabels(name, ordinal) } }), {
      code: 'bookkeeping',
    }),
    ...retention,
  ];
}

function obstacleTo(roster: Roster, ordinal: number, view: ClusterView): Reason | undefined {
  const name = podName(roster, ordinal);
  if (view.get('Pod', roster.set.metadata.namespace, name))
    return { code: 'owner.refused', message: `pods "${name}" already exists` };
  const claim = departingClaim(roster.set, name, view);
  return claim && { code: 'owner.refused', message: `pvc ${claim.metadata.name} is being deleted` };
}

/** OrderedReady stops at the first Pod that is not available; Parallel goes on past it. */
export function fillOrdinals(roster: Roster, view: ClusterView): Step {
  const { set, start, members } = roster;
  const ordered = set.spec.podManagementPolicy === 'OrderedReady';
  const step: Step = { writes: [] };
  let [end, next] = [roster.end, 0];
  for (let ordinal = start; ordinal < end && step.writes.length < LIMITS.objects; ordinal++) {
    while ((members[next]?.ordinal ?? Infinity) < ordinal) next++;
    const pod = members[next]?.ordinal === ordinal ? members[next]?.pod : undefined;
    if (!pod) {
      const obstacle = obstacleTo(roster, ordinal, view);
      if (!obstacle) step.writes.push(...createPod(roster, ordinal, view));
      // Parallel works in batches of 1, 2, 4… and finishes the batch in which a create is refused.
      else end = Math.min(end, start + 2 ** Math.ceil(Math.log2(ordinal - start + 2)) - 1);
      step.verdict ??= obstacle;
      if (ordered) break;
      continue;
    }
    if (hasEnded(pod) && !isDeleting(pod)) step.writes.push(remove(pod, { code: 'statefulset.pod-ended' }));
    if (pod.status.phase === 'Pending')
      step.writes.push(...createMissingClaims(set, pod.metadata.name, view));
    if (ordered && !roster.isUp(pod)) return { ...step, stoppedAt: pod };
    if (!hasEnded(pod)) step.writes.push(...mendPod(roster, pod, ordinal, view));
  }
  return step;
}

export function removeSurplus(roster: Roster, view: ClusterView): Step {
  const { set, surplus, isUp } = roster;
  const retention = surplus.flatMap(({ pod }) => applyRetention(set, pod, true, view));
  if (retention.length) return { writes: retention };

  const wanted = set.spec.replicas;
  const writes = surplus
    .filter(({ pod }) => !isDeleting(pod))
    .map(({ pod, ordinal }) => remove(pod, { code: 'statefulset.scale-down', ordinal, wanted }))
    .reverse();
  const top = surplus.at(-1)?.pod;
  if (!top || set.spec.podManagementPolicy === 'Parallel') return { writes };
  if (isDeleting(top)) return { writes: [], stoppedAt: top };
  // A top Pod that is down may go only if no Pod below it is down too.
  const lowestDown = surplus.find(({ pod }) => !isUp(pod))?.pod;
  return isUp(top) || top === lowestDown
    ? { writes: writes.slice(0, 1) }
    : { writes: [], stoppedAt: lowestDown };
}
