/** On a Deployment and each of its ReplicaSets: the number of the template. */
export const DEPLOYMENT_REVISION = 'deployment.kubernetes.io/revision';
/** The manifest as `kubectl apply` last saw it, from which the next apply tells what was removed. */
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
