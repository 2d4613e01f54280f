import { manifestFile, statefulSet } from '../blueprints';

interface Choices {
  policy: 'Parallel' | 'OrderedReady';
  maxUnavailable: number;
  image: string;
}

export function webStatefulSet({ policy, maxUnavailable, image }: Choices): string {
  const spec = {
    podManagementPolicy: policy,
    minReadySeconds: 10,
    updateStrategy: { rollingUpdate: { maxUnavailable } },
  };
  return manifestFile(statefulSet(4, { name: 'web', image, spec }));
}
