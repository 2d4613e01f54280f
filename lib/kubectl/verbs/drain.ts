import { compareText, entryOf } from '@/lib/cluster/model/collections';
import { keyOf } from '@/lib/cluster/model/keys';
import { controllerOf, type Pod } from '@/lib/cluster/model/objects';
import { hasEnded } from '@/lib/cluster/model/pods';
import { matchesSelector } from '@/lib/cluster/model/selectors';
import { Simulation } from '@/lib/cluster/simulation';
import type { ClusterView } from '@/lib/cluster/store';
import { wait } from '@/lib/cluster/waiting';
import { startDrain } from '@/lib/cluster/world';
import { LIMITS } from '@/lib/limits';
import { DRY_RUN, GRACE_PERIOD, GRACE_PERIOD_NOTE, SELECTOR } from '../command/common-flags';
import type { Context } from '../command/context';
import { CommandError } from '../command/errors';
import { nodeNames } from '../command/operands';
import { dryRunOf, dryRunSuffix } from '../command/report';
import { parseSelector } from '../command/selectors';
import { TIMEOUT, timeoutOf } from '../command/timeout';
import type { Verb } from '../command/verb';
import { findNodes, setCordon } from './cordon';

/** Pods that a drain refuses to touch until a flag says what to do with them. */
interface Obstacle {
  flag: string;
  pods: string;
  applies: (pod: Pod) => boolean;
  /** The flag has the drain leave them, rather than evict them. */
  skips?: boolean;
}

const OBSTACLES: Obstacle[] = [
  {
    flag: 'ignore-daemonsets',
    pods: 'DaemonSet-managed Pods',
    applies: (pod) => controllerOf(pod)?.kind === 'DaemonSet',
    skips: true,
  },
  {
    flag: 'delete-emptydir-data',
    pods: 'Pods with local storage',
    applies: ({ spec }) => spec.volumes?.some(({ emptyDir }) => emptyDir) ?? false,
  },
  { flag: 'force', pods: 'Pods that declare no controller', applies: (pod) => !controllerOf(pod) },
];

function pathOf({ metadata }: Pod): string {
  return `${metadata.namespace}/${metadata.name}`;
}

function podsToEvict(context: Context, node: string, isChosen: (pod: Pod) => boolean): Pod[] {
  let pods = context.view.list('Pod').filter((pod) => pod.spec.nodeName === node && isChosen(pod));
  pods.sort((a, b) => compareText(pathOf(a), pathOf(b)));
  const refusals: string[] = [];
  const warnings: string[] = [];
  for (const { flag, pods: what, applies, skips } of OBSTACLES) {
    const hit = pods.filter((pod) => !hasEnded(pod) && applies(pod));
    const [isAllowed, names] = [context.flags.on(flag), hit.map(pathOf).join(', ')];
    if (!hit.length) continue;
    if (isAllowed) warnings.push(`${skips ? 'ignoring' : 'deleting'} ${what}: ${names}`);
    else refusals.push(`cannot delete ${what} (use --${flag} to ${skips ? 'ignore' : 'override'}): ${names}`);
    if (skips || !isAllowed) pods = pods.filter((pod) => !hit.includes(pod));
  }
  if (refusals.length)
    throw new CommandError(`unable to drain node "${node}", which stays cordoned:\n${refusals.join('\n')}`);
  if (warnings.length) context.warn(`Warning: ${warnings.join('; ')}`);
  return pods;
}

/** Those of the Pods that a disruption budget still protects. */
function blockedAmong(view: ClusterView, node: string, pods: readonly Pod[]): Pod[] {
  const left = entryOf(view.world.drains, node) ?? [];
  return pods.filter(({ metadata }) => left.includes(metadata.uid));
}

/** Since a drain returns at once, only a look ahead can tell which Pods it would give up on. */
function blockedUntilTimeout(
  { simulation }: Context,
  node: string,
  pods: readonly Pod[],
  timeout: number,
): Pod[] {
  const future = new Simulation(simulation.snapshot());
  const isUndecided = wait(future, Math.min(timeout, LIMITS.waitSeconds), LIMITS.requestWork);
  return isUndecided ? [] : blockedAmong(future.view, node, pods);
}

function warnOfBudget(context: Context, pod: Pod): void {
  const verdict = context.view.verdicts[keyOf(pod)]?.drain;
  const detail =
    verdict?.code === 'drain.blocked'
      ? ` (${verdict.budget}: ${verdict.healthy} healthy, ${verdict.needed} needed)`
      : '';
  const { name, namespace } = pod.metadata;
  context.warn(
    `error when evicting pods/"${name}" -n "${namespace}" (will retry): Cannot evict pod as it would violate the pod's disruption budget${detail}.`,
  );
}

function evict(context: Context, node: string, pods: readonly Pod[], timeout: number | undefined): boolean {
  startDrain(context.simulation, node, pods);
  context.session.settle();
  const blocked = blockedAmong(context.view, node, pods);
  for (const pod of pods) context.print(`evicting pod ${pathOf(pod)}`);
  for (const pod of pods) if (!blocked.includes(pod)) context.print(`pod/${pod.metadata.name} evicted`);
  for (const pod of blocked) warnOfBudget(context, pod);
  if (!blocked.length) return true;
  const abandoned = timeout === undefined ? [] : blockedUntilTimeout(context, node, blocked, timeout);
  if (abandoned.length) {
    startDrain(
      context.simulation,
      node,
      blocked.filter((pod) => !abandoned.includes(pod)),
    );
    throw new CommandError(
      `unable to drain node "${node}": the timeout is reached with ${abandoned.map(pathOf).join(', ')} still on it`,
    );
  }
  context.warn(`The drain of ${node} goes on by itself, as the budget allows.`);
  return false;
}

function run(context: Context): void {
  const { flags } = context;
  const [selector, timeout] = [parseSelector(flags.text('pod-selector') ?? ''), timeoutOf(context)];
  const nodes = findNodes(context);
  for (const node of nodes) setCordon(context, node, true);
  if ((flags.number('grace-period') ?? 0) > 1) context.warn(GRACE_PERIOD_NOTE);
  context.each(nodes, ({ metadata: { name } }) => {
    context.session.requireWorkLeft();
    const pods = podsToEvict(context, name, ({ metadata }) => matchesSelector(selector, metadata.labels));
    if (dryRunOf(context)) {
      for (const pod of pods) context.print(`evicting pod ${pathOf(pod)}${dryRunSuffix(context)}`);
    } else if (flags.on('disable-eviction')) {
      for (const pod of pods) context.api.delete(pod, context.cause);
      for (const pod of pods) context.print(`pod/${pod.metadata.name} deleted`);
    } else if (!evict(context, name, pods, timeout)) return;
    context.print(`node/${name} drained${dryRunSuffix(context)}`);
  });
}

export const drain: Verb = {
  name: 'drain',
  summary: 'Cordon a Node and evict its Pods, as fast as their disruption budgets allow.',
  usage: '(NODE… | -l SELECTOR)',
  examples: [
    'kubectl drain node-1 --ignore-daemonsets',
    'kubectl drain node-1 --force --delete-emptydir-data',
  ],
  operands: nodeNames,
  flags: [
    {
      name: 'ignore-daemonsets',
      type: 'boolean',
      help: 'Go on although there are DaemonSet Pods; they stay.',
    },
    { name: 'force', type: 'boolean', help: 'Also evict bare Pods, which nothing will replace.' },
    { name: 'delete-emptydir-data', type: 'boolean', help: 'Also evict Pods with an emptyDir volume.' },
    { name: 'disable-eviction', type: 'boolean', help: 'Delete the Pods, whatever their budgets say.' },
    { name: 'pod-selector', type: 'string', help: 'Only the Pods whose labels match.' },
    GRACE_PERIOD,
    TIMEOUT,
    SELECTOR,
    DRY_RUN,
  ],
  run,
};
