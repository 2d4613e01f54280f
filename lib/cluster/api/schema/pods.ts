import { HEADER, PROTOCOL } from './common';
import type { TypeTable } from './notation';

const CONTAINER = `name*:dnsLabel image* imagePullPolicy:Always|IfNotPresent|Never
  command:string[] args:string[] workingDir env:EnvVar[name] envFrom:EnvFromSource[]
  ports:ContainerPort[containerPort] resources:ResourceRequirements={} resizePolicy:ContainerResizePolicy[]
  volumeMounts:VolumeMount[mountPath] volumeDevices:VolumeDevice[devicePath]
  startupProbe:Probe readinessProbe:Probe livenessProbe:Probe lifecycle:Lifecycle
  restartPolicy restartPolicyRules:ContainerRestartRule[] securityContext:SecurityContext
  terminationMessagePath=/dev/termination-log terminationMessagePolicy:FallbackToLogsOnError|File=File
  stdin:bool stdinOnce:bool tty:bool`;
const ACTIONS = 'exec:ExecAction httpGet:HTTPGetAction tcpSocket:TCPSocketAction';
const IDENTITY = `runAsUser:userId? runAsGroup:userId? runAsNonRoot:bool? seLinuxOptions:SELinuxOptions
  seccompProfile:SecurityProfile appArmorProfile:SecurityProfile windowsOptions:WindowsSecurityContextOptions`;
const POD_TERMS = `requiredDuringSchedulingIgnoredDuringExecution:PodAffinityTerm[]
  preferredDuringSchedulingIgnoredDuringExecution:WeightedPodAffinityTerm[]`;
const KEY_SELECTOR = 'name*:subdomain key*:dataKey optional:bool?';

export const POD_TYPES: TypeTable = {
  Pod: `${HEADER} spec:PodSpec={} status:any`,
  PodTemplate: `${HEADER} template:PodTemplateSpec={}`,
  PodTemplateSpec: 'metadata:ObjectMeta={} spec:PodSpec={}',
  PodSpec: `containers*:Container[name] initContainers:Container[name] ephemeralContainers:EphemeralContainer[name]
    volumes:Volume[name]!retainKeys resources:ResourceRequirements overhead:{quantity}
    resourceClaims:PodResourceClaim[name]!retainKeys
    nodeName:subdomain nodeSelector:{labelValue} affinity:Affinity tolerations:Toleration[]
    topologySpreadConstraints:TopologySpreadConstraint[topologyKey]
    schedulerName=default-scheduler schedulingGates:PodSchedulingGate[name]
    priority:int? priorityClassName:subdomain preemptionPolicy:Never|PreemptLowerPriority
    restartPolicy:Always|Never|OnFailure=Always terminationGracePeriodSeconds:long?=30
    activeDeadlineSeconds:long? readinessGates:PodReadinessGate[]
    hostname:dnsLabel hostnameOverride? subdomain:dnsLabel setHostnameAsFQDN:bool? hostAliases:HostAlias[ip]
    dnsPolicy:ClusterFirst|ClusterFirstWithHostNet|Default|None=ClusterFirst dnsConfig:PodDNSConfig
    hostNetwork:bool hostPID:bool hostIPC:bool hostUsers:bool? shareProcessNamespace:bool?
    serviceAccountName:subdomain serviceAccount automountServiceAccountToken:bool?
    imagePullSecrets:LocalObjectReference[name] securityContext:PodSecurityContext={}
    enableServiceLinks:bool? runtimeClassName:subdomain os:PodOS`,
  PodResourceClaim: 'name* resourceClaimName resourceClaimTemplateName',
  PodSchedulingGate: 'name*:labelKey',
  PodReadinessGate: 'conditionType*:labelKey',
  HostAlias: 'ip* hostnames:string[]',
  PodDNSConfig: 'nameservers:string[] searches:string[] options:PodDNSConfigOption[]',
  PodDNSConfigOption: 'name value?',
  PodOS: 'name*:linux|windows',

  Container: CONTAINER,
  EphemeralContainer: `${CONTAINER} targetContainerName`,
  ContainerPort: `name containerPort*:port hostPort:port hostIP ${PROTOCOL}`,
  ResourceRequirements: 'requests:{quantity} limits:{quantity} claims:ResourceClaim[]',
  ResourceClaim: 'name* request',
  ContainerResizePolicy: 'resourceName*:cpu|memory restartPolicy*:NotRequired|RestartContainer',
  ContainerRestartRule: 'action* exitCodes:ExitCodes',
  ExitCodes: 'operator*:In|NotIn values:int[]',
  VolumeMount: `name* mountPath* subPath subPathExpr readOnly:bool recursiveReadOnly:Disabled|Enabled|IfPossible
    mountPropagation:Bidirectional|HostToContainer|None`,
  VolumeDevice: 'name* devicePath*',

  EnvVar: 'name* value valueFrom:EnvVarSource',
  EnvVarSource: `fieldRef:ObjectFieldSelector resourceFieldRef:ResourceFieldSelector
    configMapKeyRef:ConfigMapKeySelector secretKeyRef:SecretKeySelector fileKeyRef:FileKeySelector`,
  ObjectFieldSelector: 'apiVersion=v1 fieldPath*',
  ResourceFieldSelector: 'containerName resource* divisor:quantity="0"',
  ConfigMapKeySelector: KEY_SELECTOR,
  SecretKeySelector: KEY_SELECTOR,
  FileKeySelector: 'volumeName* path* key* optional:bool?',
  EnvFromSource: 'prefix configMapRef:EnvSource secretRef:EnvSource',
  EnvSource: 'name*:subdomain optional:bool?',

  Probe: `${ACTIONS} grpc:GRPCAction initialDelaySeconds:count timeoutSeconds:count=1 periodSeconds:count=10
    successThreshold:count=1 failureThreshold:count=3 terminationGracePeriodSeconds:long?`,
  Lifecycle: 'postStart:LifecycleHandler preStop:LifecycleHandler stopSignal',
  LifecycleHandler: `${ACTIONS} sleep:SleepAction`,
  ExecAction: 'command*:string[]',
  HTTPGetAction: 'scheme:HTTP|HTTPS=HTTP host port*:portOrName path=/ httpHeaders:HTTPHeader[]',
  HTTPHeader: 'name* value?',
  TCPSocketAction: 'host port*:portOrName',
  GRPCAction: 'port*:port service?',
  SleepAction: 'seconds:long?=0',

  PodSecurityContext: `${IDENTITY} fsGroup:userId? fsGroupChangePolicy:Always|OnRootMismatch
    supplementalGroups:userId[] supplementalGroupsPolicy:Merge|Strict seLinuxChangePolicy sysctls:Sysctl[]`,
  SecurityContext: `${IDENTITY} privileged:bool? allowPrivilegeEscalation:bool? capabilities:Capabilities
    readOnlyRootFilesystem:bool? procMount:Default|Unmasked`,
  Capabilities: 'add:string[] drop:string[]',
  SELinuxOptions: 'user role type level',
  SecurityProfile: 'type*:Localhost|RuntimeDefault|Unconfined localhostProfile',
  WindowsSecurityContextOptions: 'runAsUserName hostProcess:bool? gmsaCredentialSpec gmsaCredentialSpecName',
  Sysctl: 'name* value?',

  Toleration: `key:labelKey operator:Equal|Exists value:labelValue effect:NoExecute|NoSchedule|PreferNoSchedule
    tolerationSeconds:long?`,
  Affinity: 'nodeAffinity:NodeAffinity podAffinity:PodAffinity podAntiAffinity:PodAntiAffinity',
  NodeAffinity: `requiredDuringSchedulingIgnoredDuringExecution:NodeSelector
    preferredDuringSchedulingIgnoredDuringExecution:PreferredSchedulingTerm[]`,
  NodeSelector: 'nodeSelectorTerms*:NodeSelectorTerm[]',
  NodeSelectorTerm: 'matchExpressions:NodeSelectorRequirement[] matchFields:NodeFieldRequirement[]',
  NodeFieldRequirement: 'key* operator*:In|NotIn values*:subdomain[]',
  NodeSelectorRequirement: 'key*:labelKey operator*:DoesNotExist|Exists|Gt|In|Lt|NotIn values:labelValue[]',
  PreferredSchedulingTerm: 'weight*:int preference:NodeSelectorTerm={}',
  PodAffinity: POD_TERMS,
  PodAntiAffinity: POD_TERMS,
  PodAffinityTerm: `labelSelector:LabelSelector topologyKey*:labelKey namespaces:dnsLabel[]
    namespaceSelector:LabelSelector matchLabelKeys:labelKey[] mismatchLabelKeys:labelKey[]`,
  WeightedPodAffinityTerm: 'weight*:int podAffinityTerm*:PodAffinityTerm',
  TopologySpreadConstraint: `maxSkew*:count topologyKey* whenUnsatisfiable*:DoNotSchedule|ScheduleAnyway
    labelSelector:LabelSelector matchLabelKeys:labelKey[] minDomains:count?
    nodeAffinityPolicy:Honor|Ignore nodeTaintsPolicy:Honor|Ignore`,
};
