import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { comparedLines, firstMismatch } from '../../conformance/runner/case-file';
import { play } from '../../conformance/runner/play';
import { SimulatedCluster } from '../../conformance/runner/simulated-cluster';

const CASES = new URL('../../conformance/cases/', import.meta.url);
const read = (name) => readFileSync(new URL(name, CASES), 'utf8');

describe('the simulator agrees with real Kubernetes', () => {
  // Two seeds give different generated names, so no agreement rests on how names happen to sort.
  it.each(readdirSync(CASES))('%s', async (name) => {
    for (const seed of [1, 2]) {
      expect(comparedLines(await play(read(name), new SimulatedCluster(seed)))).toEqual(
        comparedLines(read(name)),
      );
    }
  });

  it('and the runner notices when it does not', async () => {
    const recording = read('rs-failed-pod.txt');
    const actual = await play(
      recording.replace('apply -f rs-web.yaml', 'apply -f deploy-web.yaml'),
      new SimulatedCluster(),
    );
    expect(firstMismatch(recording, actual.replace('deploy-web.yaml', 'rs-web.yaml'))).toContain(
      'deployment.apps/web created',
    );
  });
});
