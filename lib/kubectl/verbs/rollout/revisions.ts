import { deploymentRevision } from '@/lib/cluster/model/annotations';
import {
  controllerOf,
  isWorkload,
  type ControllerRevision,
  type KubeObject,
  type PodTemplate,
  type ReplicaSet,
  type Workload,
} from '@/lib/cluster/model/objects';
import { without } from '@/lib/cluster/model/patch';
import { FILE_FLAGS, SELECTOR } from '../../command/common-flags';
import type { Context } from '../../command/context';
import { CommandError } from '../../command/errors';
import type { Flag } from '../../command/flags';
import { noResourcesFound, parseQuery, runQuery } from '../../command/targets';
import { qualifiedKind } from '../../printing/names';

export const ROLLOUT_USAGE = '(TYPE [NAME…] | TYPE/NAME… | -f FILE)';
export const ROLLOUT_FLAGS: Flag[] = [...FILE_FLAGS, SELECTOR];

export type RollingWorkload = Exclude<Workload, ReplicaSet>;

export interface Revision {
  number: number;
  template: PodTemplate;
  /** The ReplicaSet or ControllerRevision that keeps it. */
  keeper: KubeObject;
}

/** The objects that a rollout command names; a bare type means all of that type. */
export function rolloutTargets(context: Context): KubeObject[] {
  const query = parseQuery(context);
  const targets = runQuery(context, query);
  if (!targets.length && !context.code) context.warn(noResourcesFound(context, query));
  return targets;
}

/** `tool` is what the real command says that it lacks for other kinds. */
export function rollingWorkload(object: KubeObject, tool: string): RollingWorkload {
  if (isWorkload(object) && object.kind !== 'ReplicaSet') return object;
  throw new CommandError(
    `no ${tool} has been implemented for "${qualifiedKind(object.kind)}"\nOnly a Deployment, a DaemonSet or a StatefulSet rolls out.`,
  );
}

function ofReplicaSet(keeper: ReplicaSet): Revision {
  return {
    number: deploymentRevision(keeper),
    template: keeper.spec.template,
    keeper,
  };
}

function ofControllerRevision(keeper: ControllerRevision): Revision {
  const template: unknown = without({ ...keeper.data.spec.template }, '$patch');
  return { number: keeper.revision, template: template as PodTemplate, keeper };
}

/** Oldest first. */
export function revisionsOf({ view }: Context, { kind, metadata }: RollingWorkload): Revision[] {
  const isOwned = (object: KubeObject): boolean => controllerOf(object)?.uid === metadata.uid;
  const revisions =
    kind === 'Deployment'
      ? view.list('ReplicaSet', metadata.namespace).filter(isOwned).map(ofReplicaSet)
      : view.list('ControllerRevision', metadata.namespace).filter(isOwned).map(ofControllerRevision);
  return revisions.filter(({ number }) => number > 0).sort((a, b) => a.number - b.number);
}

export function revisionFlag({ flags }: Context, name: string): number {
  const number = flags.number(name) ?? 0;
  if (number < 0) throw new CommandError(`revision must be a positive integer: ${number}`);
  return number;
}
