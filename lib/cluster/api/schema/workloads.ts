import { HEADER } from './common';
import type { TypeTable } from './notation';

const PODS = 'selector*:LabelSelector template:PodTemplateSpec={} minReadySeconds:count';
const REPLICAS = 'replicas:count?=1';
const HISTORY = 'revisionHistoryLimit:count?=10';

export const WORKLOAD_TYPES: TypeTable = {
  ReplicaSet: `${HEADER} spec:ReplicaSetSpec={} status:any`,
  ReplicaSetSpec: `${REPLICAS} ${PODS}`,

  Deployment: `${HEADER} spec:DeploymentSpec={} status:any`,
  DeploymentSpec: `${REPLICAS} ${PODS} ${HISTORY} strategy:DeploymentStrategy!retainKeys={}
    paused:bool progressDeadlineSeconds:count?=600`,
  DeploymentStrategy: 'type:Recreate|RollingUpdate=RollingUpdate rollingUpdate:RollingUpdateDeployment',
  RollingUpdateDeployment: 'maxSurge:countOrPercent?=25% maxUnavailable:countOrPercent?=25%',

  DaemonSet: `${HEADER} spec:DaemonSetSpec={} status:any`,
  DaemonSetSpec: `${PODS} ${HISTORY} updateStrategy:DaemonSetUpdateStrategy={}`,
  DaemonSetUpdateStrategy: 'type:OnDelete|RollingUpdate=RollingUpdate rollingUpdate:RollingUpdateDaemonSet',
  RollingUpdateDaemonSet: 'maxSurge:countOrPercent?=0 maxUnavailable:countOrPercent?=1',

  StatefulSet: `${HEADER} spec:StatefulSetSpec={} status:any`,
  StatefulSetSpec: `${REPLICAS} ${PODS} revisionHistoryLimit:int?=10 serviceName:dnsLabel
    podManagementPolicy:OrderedReady|Parallel=OrderedReady updateStrategy:StatefulSetUpdateStrategy={}
    ordinals:StatefulSetOrdinals volumeClaimTemplates:PersistentVolumeClaim[]
    persistentVolumeClaimRetentionPolicy:StatefulSetPersistentVolumeClaimRetentionPolicy={}`,
  StatefulSetUpdateStrategy: 'type:OnDelete|RollingUpdate rollingUpdate:RollingUpdateStatefulSetStrategy',
  RollingUpdateStatefulSetStrategy: 'partition:count?=0 maxUnavailable:countOrPercent?',
  StatefulSetOrdinals: 'start:count?=0',
  StatefulSetPersistentVolumeClaimRetentionPolicy:
    'whenDeleted:Delete|Retain=Retain whenScaled:Delete|Retain=Retain',

  // A real cluster takes any JSON as data. The controllers here build Pods from it, so it must hold a template.
  ControllerRevision: `${HEADER} revision:long?=0 data*:RevisionData`,
  RevisionData: 'spec*:RevisionSpec',
  RevisionSpec: 'template*:RevisionTemplate',
  RevisionTemplate: '$patch metadata:ObjectMeta spec*:PodSpec',

  PodDisruptionBudget: `${HEADER} spec:PodDisruptionBudgetSpec={} status:any`,
  PodDisruptionBudgetSpec: `selector:LabelSelector!replace minAvailable:countOrPercent?
    maxUnavailable:countOrPercent? unhealthyPodEvictionPolicy:AlwaysAllow|IfHealthyBudget`,

  ReplicationController: `${HEADER} spec:ReplicationControllerSpec={} status:any`,
  ReplicationControllerSpec: `${REPLICAS} selector:{labelValue} template*:PodTemplateSpec minReadySeconds:count`,

  Job: `${HEADER} spec:JobSpec={} status:any`,
  JobSpec: `template:PodTemplateSpec={} selector:LabelSelector manualSelector:bool? managedBy suspend:bool?
    parallelism:count? completions:count? completionMode:Indexed|NonIndexed
    backoffLimit:count? backoffLimitPerIndex:count? maxFailedIndexes:count?
    activeDeadlineSeconds:long? ttlSecondsAfterFinished:count?
    podFailurePolicy:any successPolicy:any podReplacementPolicy:Failed|TerminatingOrFailed`,
  CronJob: `${HEADER} spec:CronJobSpec={} status:any`,
  CronJobSpec: `schedule* timeZone jobTemplate:JobTemplateSpec={} suspend:bool?=false
    concurrencyPolicy:Allow|Forbid|Replace=Allow startingDeadlineSeconds:long?
    successfulJobsHistoryLimit:count?=3 failedJobsHistoryLimit:count?=1`,
  JobTemplateSpec: 'metadata:ObjectMeta={} spec:JobSpec={}',

  HorizontalPodAutoscaler: `${HEADER} spec:HorizontalPodAutoscalerSpec={} status:any`,
  HorizontalPodAutoscalerSpec: `scaleTargetRef*:CrossVersionObjectReference minReplicas:count?=1
    maxReplicas*:count metrics:MetricSpec[] behavior:HorizontalPodAutoscalerBehavior`,
  CrossVersionObjectReference: 'apiVersion kind* name*',
  MetricSpec: `type*:ContainerResource|External|Object|Pods|Resource resource:ResourceMetricSource
    containerResource:ContainerResourceMetricSource pods:MetricSource external:MetricSource
    object:ObjectMetricSource`,
  ResourceMetricSource: 'name* target*:MetricTarget',
  ContainerResourceMetricSource: 'name* container* target*:MetricTarget',
  MetricSource: 'metric*:MetricIdentifier target*:MetricTarget',
  ObjectMetricSource:
    'describedObject*:CrossVersionObjectReference metric*:MetricIdentifier target*:MetricTarget',
  MetricIdentifier: 'name* selector:LabelSelector',
  MetricTarget:
    'type*:AverageValue|Utilization|Value value:quantity averageValue:quantity averageUtilization:count?',
  HorizontalPodAutoscalerBehavior: 'scaleUp:HPAScalingRules scaleDown:HPAScalingRules',
  HPAScalingRules:
    'policies:HPAScalingPolicy[] selectPolicy stabilizationWindowSeconds:count? tolerance:quantity',
  HPAScalingPolicy: 'type*:Percent|Pods value*:count periodSeconds*:count',
};
