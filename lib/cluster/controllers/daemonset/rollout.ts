// Replacing old Pods with new ones, a few Nodes at a time.
import { daemonSetBudget } from '../../model/budgets';
import { countOf } from '../../model/collections';
import { isDeleting, type Pod } from '../../model/objects';
import { LISTED_IN_A_REASON, type Holdup, type Reason } from '../../model/reasons';
import { create, remove, type Write } from '../controller';
import { holdupBy } from '../workloads/availability';
import { isWanted, type Post, type Survey } from './survey';

interface Step {
  writes: Write[];
  /** Absent once no old Pod is left. */
  verdict?: Reason;
}

/** A Node's part in a rollout: its old Pod and its new one, leaving out those that are Terminating. */
interface Pair {
  post: Post;
  old?: Pod;
  fresh?: Pod;
}

function pairsOf(survey: Survey): Pair[] {
  return survey.posts
    .filter((post) => isWanted(post) || post.pods.length > 0)
    .map((post) => ({
      post,
      old: post.pods.find((pod) => !isDeleting(pod) && !survey.isUpdated(pod)),
      fresh: post.pods.find((pod) => !isDeleting(pod) && survey.isUpdated(pod)),
    }));
}

export function rollOut(survey: Survey): Step {
  const pairs = pairsOf(survey);
  const outdated = countOf(pairs, ({ post }) => post.pods.some((pod) => !survey.isUpdated(pod)));
  if (outdated === 0) return { writes: [] };
  if (survey.set.spec.updateStrategy.type === 'OnDelete') {
    return { writes: [], verdict: { code: 'daemonset.on-delete', outdated, revision: survey.revision } };
  }
  const { maxSurge, maxUnavailable } = daemonSetBudget(survey.set, survey.wanted.length);
  const [budget, limit] =
    maxSurge > 0 ? (['maxSurge', maxSurge] as const) : (['maxUnavailable', maxUnavailable] as const);
  const { writes, using, next } =
    maxSurge > 0 ? createFirst(pairs, limit, survey) : deleteFirst(pairs, limit, survey);
  const holdups = using.slice(0, LISTED_IN_A_REASON).map((pair) => holdupOn(pair, survey));
  return {
    writes,
    verdict: {
      code: 'daemonset.waiting',
      budget,
      limit,
      used: using.length,
      outdated,
      next: next?.post.node,
      holdups,
    },
  };
}

function holdupOn({ post, old, fresh }: Pair, { set }: Survey): Holdup {
  const pod = fresh ?? old ?? post.pods[0];
  return {
    ...(pod ? holdupBy(pod, set.spec.minReadySeconds) : { pod: '', state: 'Missing' }),
    node: post.node,
  };
}

interface Turn {
  writes: Write[];
  /** The Nodes that use up the budget. */
  using: Pair[];
  next?: Pair;
}

/** Old Pods that are down already cost nothing more to replace; the rest wait for room in `maxUnavailable`. */
function deleteFirst(pairs: Pair[], maxUnavailable: number, survey: Survey): Turn {
  const { revision, isAvailable } = survey;
  const isServed = ({ old, fresh }: Pair): boolean => {
    const only = old && fresh ? undefined : (old ?? fresh);
    return only !== undefined && isAvailable(only);
  };
  const using = pairs.filter((pair) => !isServed(pair));
  const waiting = pairs.filter((pair) => pair.old && isServed(pair));
  const broken = using.flatMap(({ post: { node }, old, fresh }) =>
    old && !fresh ? [remove(old, { code: 'daemonset.update-broken', node, revision })] : [],
  );
  const chosen = waiting
    .slice(0, Math.max(0, maxUnavailable - using.length))
    .flatMap(({ post: { node }, old }, index) =>
      old
        ? [
            remove(old, {
              code: 'daemonset.update',
              node,
              revision,
              unavailable: using.length + index,
              maxUnavailable,
            }),
          ]
        : [],
    );
  return { writes: [...broken, ...chosen], using, next: waiting[0] };
}

/** Starts new Pods beside old ones, on up to `maxSurge` Nodes. Removing the old ones is part of covering a Node. */
function createFirst(pairs: Pair[], maxSurge: number, survey: Survey): Turn {
  const { revision, isAvailable } = survey;
  const using = pairs.filter(({ old, fresh }) => old && fresh);
  const isUp = ({ old, fresh }: Pair): boolean => [old ?? fresh].some((pod) => pod && isAvailable(pod));
  const unstarted = pairs.filter(({ old, fresh }) => old && !fresh);
  const waiting = unstarted.filter((pair) => isWanted(pair.post) && isUp(pair));
  const broken = unstarted.filter((pair) => isWanted(pair.post) && !isUp(pair));
  const starts = [...broken, ...waiting.slice(0, Math.max(0, maxSurge - using.length))].map(
    ({ post: { node } }, index) =>
      create(survey.podFor(node), {
        code: 'daemonset.surge',
        node,
        revision,
        surging: using.length + index,
        maxSurge,
      }),
  );
  // An old Pod on a Node that takes no new one goes only when enough others are available without it.
  const spare = Math.max(0, countOf(pairs, isUp) - survey.wanted.length);
  const stranded = unstarted.flatMap((pair) => {
    const { node, misfit } = pair.post;
    return pair.old && misfit && isUp(pair)
      ? [remove(pair.old, { code: 'daemonset.node-unfit', node, misfit })]
      : [];
  });
  return { writes: [...stranded.slice(0, spare), ...starts], using, next: waiting[0] };
}
