import type { Lesson } from '../lesson';
import { WEB_REPLICA_SET } from './manifests';
import { steps } from './steps';

export const replicaSetLesson: Lesson = {
  id: 'replicaset',
  title: 'ReplicaSet reconcile and ownership',
  question: 'You asked for three Pods. Who keeps it at three?',
  opening: [
    'A **Pod** is one running copy of your program, which comes packaged as an **image**. A Pod lives on a **Node**, one of the cluster’s machines. The **scheduler** picks the Node, and the **kubelet**, an agent on that Node, starts the Pod.',
    'You rarely make Pods yourself. You write what you want in an object’s **spec**, and the `kubectl` command hands the object to the **API server**, which stores it. Programs called **controllers** read those specs and work to make them come true.',
  ],
  minutes: 8,
  start: { seed: 7, files: { 'web.yaml': WEB_REPLICA_SET } },
  steps,
  recap: [
    'A Pod belongs to a ReplicaSet through one entry in its `ownerReferences`.',
    'The controller compares the Pods it wants with the Pods it sees. It needs no memory.',
    'Too few, and it creates. Too many, and it ranks them and deletes the first in line.',
    'Labels decide who is in: it adopts a matching Pod that nothing else controls, and releases one that stops matching.',
  ],
  reading: [
    { title: 'ReplicaSet', url: 'https://kubernetes.io/docs/concepts/workloads/controllers/replicaset/' },
    {
      title: 'Owners and dependents',
      url: 'https://kubernetes.io/docs/concepts/overview/working-with-objects/owners-dependents/',
    },
    { title: 'Controllers', url: 'https://kubernetes.io/docs/concepts/architecture/controller/' },
  ],
};
