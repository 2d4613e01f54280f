import { expect, test } from 'vitest';
import { playScript } from '@/lib/lessons/script';
import { pictureOf } from '@/lib/scene/picture/picture';
import { withSpotlight } from '@/lib/scene/spotlight';
import { clusterOf, workload } from './clusters';

const BY_OWNER = { view: 'owner', withNodes: false };
const now = (command) => ({ command, ticks: 'none' });
const after = (commands, start = clusterOf('empty')) => playScript(start, commands).cluster;
const blocksOf = (cluster, type) =>
  pictureOf(cluster, BY_OWNER)
    .flatMap(({ blocks }) => blocks)
    .filter((block) => block.type === type);
const thingsOf = (cluster, type) =>
  blocksOf(cluster, 'row')
    .flatMap(({ things }) => things)
    .filter((thing) => thing.type === type);
const statesIn = ({ cells }) => cells.map(({ occupant }) => occupant.state ?? occupant.type);

const WEB = workload('ReplicaSet', 'web', { replicas: 3 });

test('a deleted Pod goes past the mark, and leaves a slot', () => {
  const [owned] = blocksOf(
    after([WEB, 'sim controllers stop', now('kubectl delete pod $(pod app=web)')]),
    'band',
  );
  expect(statesIn(owned)).toEqual(['Ready', 'Ready', 'slot', 'Terminating']);
  expect(owned.mark).toMatchObject({ field: 'replicas', at: 3 });
});

test('a released Pod keeps its identity in the band with no owner', () => {
  const before = after([WEB]);
  const { id } = blocksOf(before, 'band')[0].cells[0].occupant;
  const [, loose] = blocksOf(
    after(['kubectl label pod $(pod app=web) app=debug --overwrite'], before),
    'band',
  );
  expect(loose.cells).toMatchObject([{ occupant: { id, owner: undefined, chips: [{ text: 'app=debug' }] } }]);
});

test("a Node shows the controller's test, and none before the controller has looked", () => {
  const agent = workload('DaemonSet', 'agent', {}, { nodeSelector: { logs: 'on' } });
  const cluster = after([
    'kubectl label node node-2 logs=on',
    agent,
    'sim controllers stop',
    'sim node add node-4',
  ]);
  expect(blocksOf(cluster, 'nodes')[0].nodes.map(({ node }) => node.test)).toEqual([
    'fails',
    'passes',
    'fails',
    'untested',
  ]);
});

test('Nodes in trouble say so, and a deleted one stays while it has a Pod', () => {
  const states = blocksOf(clusterOf('troubled Nodes'), 'nodes')[0].nodes.map(({ node }) => node.state);
  expect(states).toEqual(['Cordoned', 'NotReady', 'Deleted', 'Ready', 'Ready']);
});

test('a stuck rollout shows revisions, claims, and who uses the budget', () => {
  const cluster = clusterOf('a stuck StatefulSet with claims');
  const [{ cells }] = blocksOf(cluster, 'band');
  expect(cells.map(({ occupant, claims }) => [occupant.revision, ...claims.map(({ name }) => name)])).toEqual(
    [
      [1, 'data-db-0'],
      [1, 'data-db-1'],
      [2, 'data-db-2'],
    ],
  );
  expect(thingsOf(cluster, 'budget')).toMatchObject([{ limit: 1, users: ['db-2'] }]);
  expect(thingsOf(cluster, 'tag').map(({ state }) => state)).toEqual(['current', 'update']);
});

test('a Pod counts down its minReadySeconds, and then stops', () => {
  const cluster = after([workload('StatefulSet', 'db', { replicas: 1, minReadySeconds: 10 })]);
  const countdown = (at) => blocksOf(at, 'band')[0].cells[0].occupant.countdown;
  expect(countdown(cluster).seconds).toBe(10);
  expect(countdown(after(['sim wait 10s'], cluster))).toBeUndefined();
});

test('each of a Pod’s claims stands under it, and nowhere else', () => {
  const cluster = clusterOf('two claims a Pod');
  const [{ cells }] = blocksOf(cluster, 'band');
  expect(cells.map(({ claims }) => claims.map(({ name }) => name))).toEqual([
    ['data-db-0', 'wal-db-0'],
    ['data-db-1', 'wal-db-1'],
  ]);
  expect(thingsOf(cluster, 'tag').map(({ kind }) => kind)).toEqual(['ControllerRevision']);
});

test('a long image loses its registry and some of its name, never its tag', () => {
  const cluster = after(['kubectl run solo --image=example.test/team/payments-reconciliation:1.0-3.4.10']);
  expect(blocksOf(cluster, 'band')[0].cells[0].occupant.image).toBe('payments-rec…:1.0-3.4.10');
});

test('a spotlight lists the entries of a field, and stands in an empty band', () => {
  const cluster = after([WEB]);
  const spotlight = { object: 'Pod', path: 'metadata.ownerReferences', stress: ['controller'] };
  const [, { blocks }, ...rest] = withSpotlight(pictureOf(cluster, BY_OWNER), cluster, spotlight);
  expect(blocks[0].vacancy.entries).toEqual(
    expect.arrayContaining([
      { text: 'controller: true', tone: 'accent' },
      { text: 'name: web', tone: 'plain' },
    ]),
  );
  expect(rest).toEqual([]);
});
