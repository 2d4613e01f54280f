import type { Challenge } from '../../challenge/challenge';
import { databaseFile, dataKept, HEALTHY, setImage, undisturbed } from './database';

export const stuckRollback: Challenge = {
  id: 'stuck-rollback',
  lessonId: 'statefulset',
  step: 3,
  difficulty: 'medium',
  title: 'The rollback that stays stuck',
  summary: 'A bad image was rolled back long ago. One Pod is still crashing on it.',
  start: {
    files: { 'db.yaml': databaseFile(3) },
    commands: [
      'kubectl apply -f db.yaml',
      'sim wait 24h',
      'sim image db:v2 crashing',
      setImage('v2'),
      'sim wait 10m',
      'kubectl rollout undo statefulset/db',
      'sim wait 30m',
    ],
  },
  brief: (start) => ({
    story: [
      '`db:v2` crashed on start, so the engineer on call ran `kubectl rollout undo`, which puts the previous template back. It said “rolled back”, and the engineer went to bed. Half an hour later `db-2` is still crashing.',
      'The database needs two of its three Pods. Lose `db-0` or `db-1`, and it stops.',
    ],
    goal: 'Get all three Pods running `db:v1` again.',
    goals: [HEALTHY],
    rules: [undisturbed(start, ['db-0', 'db-1']), dataKept(start)],
    hints: [
      'Compare the image in `kubectl get statefulset db -o wide` with that of `db-2`. The rollback did change the template. What is the controller waiting for?',
      'Under OrderedReady, the default, the controller updates nothing until every Pod is Ready, and `db-2` will never be. But a Pod that is missing is always made again.',
      'Run `kubectl delete pod db-2`.',
    ],
    debrief: [
      'A rollback is only another edit of the template. Under OrderedReady the controller stops at the first Pod that is not Ready, before it gets to updating, so the broken Pod blocked its own repair.',
      'Deleting it breaks the circle: it is made again from the template as it now is, with the same disk. Mend the template first, or it returns as broken as before. Under Parallel, the controller would have replaced it by itself.',
    ],
    solution: ['kubectl delete pod db-2'],
    otherRoutes: [['kubectl scale statefulset db --replicas=2', 'kubectl scale statefulset db --replicas=3']],
    wrongFixes: [
      { script: ['kubectl rollout undo statefulset/db', 'kubectl delete pod db-2'], fails: 'healthy' },
      { script: ['kubectl rollout restart statefulset/db', 'sim wait 10m'], fails: 'healthy' },
      { script: ['kubectl delete statefulset db', 'kubectl apply -f db.yaml'], fails: 'undisturbed' },
      { script: ['kubectl scale statefulset db --replicas=2'], fails: 'healthy' },
    ],
  }),
};
