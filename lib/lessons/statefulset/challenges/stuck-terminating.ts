import type { Challenge } from '../../challenge/challenge';
import { databaseFile, dataKept, HEALTHY, undisturbed } from './database';

export const stuckTerminating: Challenge = {
  id: 'stuck-terminating',
  lessonId: 'statefulset',
  step: 2,
  difficulty: 'medium',
  title: 'Terminating for ever',
  summary: 'A Node died an hour ago. Its database Pod has neither gone nor been replaced.',
  view: 'node',
  start: {
    files: { 'db.yaml': databaseFile(3) },
    commands: ['kubectl apply -f db.yaml', 'sim wait 24h', 'sim node fail node-2', 'sim wait 1h'],
  },
  brief: (start) => ({
    story: [
      '`node-2` went silent an hour ago. A few minutes later the cluster gave up on it and deleted its Pod, `db-1`. That Pod has been Terminating ever since, and no replacement has come.',
      'The data centre has just confirmed that the machine is switched off, and will stay so. The Pods’ disks are on the network, and any Node can use them.',
    ],
    goal: 'Get `db-1` running again on a healthy Node, with its data.',
    goals: [HEALTHY],
    rules: [undisturbed(start, ['db-0', 'db-2']), dataKept(start)],
    hints: [
      'There can be only one Pod called `db-1`. Who normally removes a Terminating Pod from the API, and where does that run?',
      'The cluster cannot tell a dead Node from one that is cut off and still writing. You know which it is, so tell it: about the Node, or about the Pod.',
      'Run `kubectl delete node node-2`, then `sim wait 2m`. Or run `kubectl delete pod db-1 --force --grace-period=0`.',
    ],
    debrief: [
      'A Pod stays Terminating until its kubelet confirms that it has stopped. A ReplicaSet does not wait for that. A StatefulSet does, because two Pods with one name and one disk can ruin the data.',
      'Deleting the Node, tainting it `node.kubernetes.io/out-of-service`, or forcing the deletion all give that confirmation in the kubelet’s place. Do so only when you know that the machine is off.',
    ],
    solution: ['kubectl delete node node-2', 'sim wait 2m'],
    otherRoutes: [
      ['kubectl delete pod db-1 --force --grace-period=0'],
      ['kubectl taint node node-2 node.kubernetes.io/out-of-service=nodeshutdown:NoExecute', 'sim wait 2m'],
    ],
    wrongFixes: [
      { script: ['kubectl delete pod db-1', 'sim wait 1h'], fails: 'healthy' },
      { script: ['kubectl scale statefulset db --replicas=4'], fails: 'healthy' },
      {
        script: ['kubectl delete pvc data-db-1', 'kubectl delete pod db-1 --force --grace-period=0'],
        fails: 'data',
      },
      { script: ['sim node recover node-2', 'sim wait 2m'], fails: 'fair-play' },
    ],
  }),
};
