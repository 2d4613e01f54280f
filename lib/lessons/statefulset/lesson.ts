import type { Lesson } from '../lesson';
import { webStatefulSet } from './manifests';
import { steps } from './steps';

export const statefulSetLesson: Lesson = {
  id: 'statefulset',
  title: 'StatefulSet update strategy',
  question: 'You change the image of a live database. Which Pod restarts, and when?',
  opening: [
    'The copies of a database are not interchangeable: each has its own data and its own role. A **StatefulSet**, `sts` for short, runs such Pods. It gives each a fixed number, its **ordinal**, and a name to match.',
    'Our stand-in for a database is the set `web`, with Pods `web-0` to `web-3`. They were made from its **template**, the pattern for its Pods, which names the **image**, or packaged program, that they run.',
  ],
  minutes: 10,
  start: {
    seed: 13,
    files: {
      'web.yaml': webStatefulSet({ policy: 'Parallel', maxUnavailable: 1, image: 'nginx:v1' }),
      'web-ordered.yaml': webStatefulSet({ policy: 'OrderedReady', maxUnavailable: 2, image: 'nginx:v3' }),
    },
    commands: [
      'sim gate MaxUnavailableStatefulSet on',
      'kubectl apply -f web.yaml',
      'sim wait 15s',
      'kubectl set image sts/web web=nginx:v2',
      'sim wait 60s',
    ],
  },
  steps,
  recap: [
    'Every template is filed as a numbered ControllerRevision.',
    'A rolling update deletes and recreates Pods from the highest ordinal down, and waits for each to be available.',
    '`partition` holds the lower ordinals on the old revision, even through a deletion.',
    '`maxUnavailable` lets several go at once, where its feature gate is on.',
    'Under `OnDelete`, a Pod updates only when you delete it.',
  ],
  reading: [
    {
      title: 'StatefulSet update strategies',
      url: 'https://kubernetes.io/docs/concepts/workloads/controllers/statefulset/#update-strategies',
    },
    {
      title: 'StatefulSet basics',
      url: 'https://kubernetes.io/docs/tutorials/stateful-application/basic-stateful-set/',
    },
    {
      title: 'Feature gates',
      url: 'https://kubernetes.io/docs/reference/command-line-tools-reference/feature-gates/',
    },
  ],
};
