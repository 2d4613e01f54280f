import { HEADER } from './common';
import type { TypeTable } from './notation';

const BINDING = `${HEADER} roleRef*:RoleRef subjects:Subject[]`;

export const ADMINISTRATION_TYPES: TypeTable = {
  Namespace: `${HEADER} spec:NamespaceSpec={} status:any`,
  NamespaceSpec: 'finalizers:string[]',

  // A Node is the one kind whose status a manifest may set.
  Node: `${HEADER} spec:NodeSpec={} status:NodeStatus`,
  NodeStatus: `capacity:{quantity} allocatable:{quantity} conditions:NodeCondition[type] addresses:NodeAddress[type]
    phase nodeInfo:any daemonEndpoints:any images:any[] volumesInUse:string[] volumesAttached:any[] config:any
    runtimeHandlers:any[] features:any`,
  NodeCondition:
    'type* status*:False|True|Unknown reason message lastHeartbeatTime:time lastTransitionTime:time',
  NodeAddress: 'type* address*',
  NodeSpec:
    'taints:Taint[] unschedulable:bool podCIDR podCIDRs:string[+] providerID externalID configSource:any',
  Taint: 'key*:labelKey value:labelValue effect*:NoExecute|NoSchedule|PreferNoSchedule timeAdded:time',

  ConfigMap: `${HEADER} data:{string} binaryData:{bytes} immutable:bool?`,
  Secret: `${HEADER} type=Opaque data:{bytes} stringData:{string} immutable:bool?`,

  ServiceAccount: `${HEADER} secrets:ObjectReference[name] imagePullSecrets:LocalObjectReference[]
    automountServiceAccountToken:bool?`,
  Role: `${HEADER} rules:PolicyRule[]`,
  ClusterRole: `${HEADER} rules:PolicyRule[] aggregationRule:AggregationRule`,
  PolicyRule:
    'verbs*:string[] apiGroups:string[] resources:string[] resourceNames:string[] nonResourceURLs:string[]',
  AggregationRule: 'clusterRoleSelectors:LabelSelector[]',
  RoleBinding: BINDING,
  ClusterRoleBinding: BINDING,
  RoleRef: 'apiGroup=rbac.authorization.k8s.io kind*:ClusterRole|Role name*:pathSegment',
  Subject: 'apiGroup kind*:Group|ServiceAccount|User name* namespace',

  ResourceQuota: `${HEADER} spec:ResourceQuotaSpec={} status:any`,
  ResourceQuotaSpec: 'hard:{quantity} scopes:string[] scopeSelector:ScopeSelector',
  ScopeSelector: 'matchExpressions:ScopedResourceSelectorRequirement[]',
  ScopedResourceSelectorRequirement: 'scopeName* operator* values:string[]',
  LimitRange: `${HEADER} spec:LimitRangeSpec={}`,
  LimitRangeSpec: 'limits:LimitRangeItem[]',
  LimitRangeItem: `type* min:{quantity} max:{quantity} default:{quantity} defaultRequest:{quantity}
    maxLimitRequestRatio:{quantity}`,

  PriorityClass: `${HEADER} value:int?=0 description globalDefault:bool
    preemptionPolicy:Never|PreemptLowerPriority=PreemptLowerPriority`,
  RuntimeClass: `${HEADER} handler*:dnsLabel overhead:Overhead scheduling:Scheduling`,
  Overhead: 'podFixed:{quantity}',
  Scheduling: 'nodeSelector:{labelValue} tolerations:Toleration[]',
  Lease: `${HEADER} spec:LeaseSpec={}`,
  LeaseSpec: `holderIdentity? preferredHolder strategy leaseDurationSeconds:count? leaseTransitions:count?
    acquireTime:time renewTime:time`,

  MutatingWebhookConfiguration: `${HEADER} webhooks:any[]`,
  ValidatingWebhookConfiguration: `${HEADER} webhooks:any[]`,
  ValidatingAdmissionPolicy: `${HEADER} spec:any status:any`,
  ValidatingAdmissionPolicyBinding: `${HEADER} spec:any`,
  APIService: `${HEADER} spec:any status:any`,
};
