interface Choices {
  policy: 'Parallel' | 'OrderedReady';
  maxUnavailable: number;
  image: string;
}

export function webStatefulSet({ policy, maxUnavailable, image }: Choices): string {
  return `apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: web
spec:
  serviceName: web
  replicas: 4
  podManagementPolicy: ${policy}
  minReadySeconds: 10
  updateStrategy:
    rollingUpdate:
      maxUnavailable: ${maxUnavailable}
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: ${image}
`;
}
