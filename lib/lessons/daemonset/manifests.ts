export const FLUENTD_DAEMON_SET = `apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: fluentd
spec:
  selector:
    matchLabels:
      app: fluentd
  template:
    metadata:
      labels:
        app: fluentd
    spec:
      nodeSelector:
        logging: enabled
      containers:
        - name: fluentd
          image: fluentd:v1
`;
