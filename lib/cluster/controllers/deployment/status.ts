import { DEPLOYMENT_REVISION, deploymentRevision } from '../../model/annotations';
import { deploymentBudget } from '../../model/budgets';
import { sumOf } from '../../model/collections';
import { withCondition } from '../../model/conditions';
import { findCondition, type Condition, type Deployment } from '../../model/objects';
import { clockAt, timestampAt } from '../../model/time';
import { unlessZero } from '../controller';
import { availableIn, totalSize, type Family } from './replica-sets';

type Status = Deployment['status'];

export const DEADLINE_EXCEEDED = 'ProgressDeadlineExceeded';
const COMPLETED = 'NewReplicaSetAvailable';
const PAUSED = 'DeploymentPaused';

export function isComplete({ spec }: Deployment, status: Status): boolean {
  return [status.replicas, status.updatedReplicas, status.availableReplicas].every(
    (count = 0) => count === spec.replicas,
  );
}

/** The first second at which a rollout that makes no more progress counts as failed; undefined if it cannot. */
export function deadlineOf({ spec }: Deployment, status: Status): number | undefined {
  const progressing = findCondition({ status }, 'Progressing');
  if (
    !progressing?.lastUpdateTime ||
    spec.paused ||
    [COMPLETED, DEADLINE_EXCEEDED].includes(progressing.reason ?? '')
  )
    return undefined;
  return clockAt(progressing.lastUpdateTime) + spec.progressDeadlineSeconds + 1;
}

function madeProgress(before: Status, after: Status): boolean {
  const outdated = ({ replicas = 0, updatedReplicas = 0 }: Status): number => replicas - updatedReplicas;
  const grew = (field: 'updatedReplicas' | 'readyReplicas' | 'availableReplicas'): boolean =>
    (after[field] ?? 0) > (before[field] ?? 0);
  return (
    grew('updatedReplicas') ||
    grew('readyReplicas') ||
    grew('availableReplicas') ||
    outdated(after) < outdated(before)
  );
}

/** The Progressing condition, if it is to be set anew. */
function progress(
  { deployment, newest }: Family,
  status: Status,
  clock: number,
): Omit<Condition, 'type'> | undefined {
  const known = findCondition(deployment, 'Progressing')?.reason;
  const subject = newest
    ? `ReplicaSet "${newest.metadata.name}"`
    : `Deployment "${deployment.metadata.name}"`;
  if (deployment.spec.paused) {
    const stays = known === PAUSED || known === DEADLINE_EXCEEDED;
    return stays ? undefined : { status: 'Unknown', reason: PAUSED, message: 'Deployment is paused' };
  }
  if (known === PAUSED)
    return { status: 'Unknown', reason: 'DeploymentResumed', message: 'Deployment is resumed' };
  if (isComplete(deployment, status)) {
    const message = `${subject} has successfully progressed.`;
    return findCondition(deployment, 'Progressing')?.message === message
      ? undefined
      : { status: 'True', reason: COMPLETED, message };
  }
  const isNewRollout =
    newest !== undefined &&
    deployment.metadata.annotations?.[DEPLOYMENT_REVISION] !== String(deploymentRevision(newest));
  // Losing a Pod after a finished rollout does not start the clock again.
  if (known === COMPLETED && !isNewRollout && status.replicas === status.updatedReplicas) return undefined;
  if (!known || isNewRollout || madeProgress(deployment.status, status)) {
    return { status: 'True', reason: 'ReplicaSetUpdated', message: `${subject} is progressing.` };
  }
  if (clock < (deadlineOf(deployment, status) ?? Infinity)) return undefined;
  return { status: 'False', reason: DEADLINE_EXCEEDED, message: `${subject} has timed out progressing.` };
}

function availability(deployment: Deployment, available: number): Condition | undefined {
  const enough = available >= deployment.spec.replicas - deploymentBudget(deployment).maxUnavailable;
  const status = enough ? 'True' : 'False';
  if (findCondition(deployment, 'Available')?.status === status) return undefined;
  return enough
    ? {
        type: 'Available',
        status,
        reason: 'MinimumReplicasAvailable',
        message: 'Deployment has minimum availability.',
      }
    : {
        type: 'Available',
        status,
        reason: 'MinimumReplicasUnavailable',
        message: 'Deployment does not have minimum availability.',
      };
}

export function statusOf(family: Family, clock: number): Status {
  const { deployment, all, newest } = family;
  const available = sumOf(all, availableIn);
  const status: Status = {
    ...deployment.status,
    observedGeneration: deployment.metadata.generation,
    replicas: unlessZero(sumOf(all, (set) => set.status.replicas)),
    updatedReplicas: unlessZero(newest?.status.replicas ?? 0),
    readyReplicas: unlessZero(sumOf(all, (set) => set.status.readyReplicas)),
    availableReplicas: unlessZero(available),
    unavailableReplicas: unlessZero(Math.max(0, totalSize(all) - available)),
  };
  const progressing = progress(family, status, clock);
  for (const condition of [
    availability(deployment, available),
    progressing && { type: 'Progressing', ...progressing },
  ]) {
    if (condition)
      status.conditions = withCondition(
        status.conditions,
        { ...condition, lastUpdateTime: timestampAt(clock) },
        clock,
      );
  }
  return status;
}
