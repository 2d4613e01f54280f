import type { Lesson } from '../lesson';
import { FLUENTD_DAEMON_SET } from './manifests';
import { steps } from './steps';

export const daemonSetLesson: Lesson = {
  id: 'daemonset',
  title: 'The DaemonSet controller',
  question: 'A DaemonSet has no `replicas`. So how many Pods does it run?',
  opening: [
    'Some programs look after the cluster itself: a log collector, a network agent, a disk monitor. A **DaemonSet** is the object that runs them as Pods.',
    'Like every object it has a **spec**, where you say what you want, and a **status**, where its controller reports what it finds. The cluster’s machines, its **Nodes**, are objects too, and carry labels just as Pods do.',
  ],
  minutes: 8,
  start: {
    seed: 11,
    nodes: 0,
    files: { 'fluentd.yaml': FLUENTD_DAEMON_SET },
    commands: ['node-1', 'node-2', 'node-3'].map((node) => `sim node add ${node} logging=enabled`),
  },
  steps,
  recap: [
    'The number is how many Nodes pass the template’s test. You change it by changing Nodes, or the test.',
    'Each Pod is tied to one Node. It is made for that Node, and never replaced on another.',
    'The controller watches Nodes as well as Pods, and makes only what is missing.',
    'A rolling update replaces Pods Node by Node, within `maxUnavailable`.',
  ],
  reading: [
    { title: 'DaemonSet', url: 'https://kubernetes.io/docs/concepts/workloads/controllers/daemonset/' },
    {
      title: 'Rolling updates of a DaemonSet',
      url: 'https://kubernetes.io/docs/tasks/manage-daemon/update-daemon-set/',
    },
    {
      title: 'Assigning Pods to Nodes',
      url: 'https://kubernetes.io/docs/concepts/scheduling-eviction/assign-pod-node/',
    },
  ],
};
