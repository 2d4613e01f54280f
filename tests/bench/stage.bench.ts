// What the browser works out for each picture, and for a jump in a long history.
import { playScript } from '@/lib/lessons/script';
import { beatsOf } from '@/lib/scene/beats';
import { layOut, planFor } from '@/lib/scene/layout/layout';
import { logAt } from '@/lib/scene/narrate';
import { pictureOf } from '@/lib/scene/picture/picture';
import { samplesOf } from '@/lib/scene/samples';
import { clusterAt, endOf } from '@/lib/scene/timeline';
import { clusterOf, timelineOf, workload } from '../unit/scene/clusters';
import { atMost, median, millisecondsFor, percentile } from './support/report';

const SIZE = { width: 980, height: 470 };
const OPTIONS = { view: 'owner', withNodes: true };

async function timed(cases, work) {
  const times = [];
  for (const one of cases) times.push(await millisecondsFor(() => work(one)));
  return times;
}

const crowd = playScript(clusterOf('empty'), [workload('Deployment', 'web', { replicas: 100 })]).cluster;
const rollout = timelineOf(['kubectl set image deploy/web web=web:v2'], crowd);
const makePlan = () =>
  planFor(
    samplesOf(rollout, 0, 0).map((cluster) => pictureOf(cluster, OPTIONS)),
    SIZE,
  );
atMost(
  'planning the stage for a rollout of 100 Pods',
  median(await timed([1, 2, 3, 4, 5], makePlan)),
  100,
  ' ms',
);

const plan = makePlan();
const beats = await timed(beatsOf(rollout.segments[0].events), ({ to }) =>
  layOut(pictureOf(clusterAt(rollout, { segment: 0, event: to }), OPTIONS), plan, SIZE),
);
atMost('a picture of that rollout, 95th percentile', percentile(beats, 0.95), 8, ' ms');

const history = timelineOf([
  workload('ReplicaSet', 'web', { replicas: 10 }),
  ...Array.from({ length: 999 }, (_, index) => `kubectl scale rs web --replicas=${8 + (index % 4)}`),
]);
atMost(
  'the first picture at the end of 1,000 commands',
  await millisecondsFor(() => clusterAt(history, endOf(history))),
  200,
  ' ms',
);

const jumps = await timed(
  Array.from({ length: 200 }, (_, index) => endOf(history, (index * 617) % 1000)),
  (position) => [clusterAt(history, position), logAt(history, position, 80)],
);
atMost('a jump to any of them, 95th percentile', percentile(jumps, 0.95), 8, ' ms');
