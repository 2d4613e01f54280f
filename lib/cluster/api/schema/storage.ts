import { HEADER } from './common';
import type { TypeTable } from './notation';

const DISK = 'fsType readOnly:bool';
const SECRET = 'secretRef:SecretReference';
const FILES = 'items:KeyToPath[] optional:bool?';
const MODE = 'defaultMode:count?=420';
const ACCESS = `accessModes*:ReadOnlyMany|ReadWriteMany|ReadWriteOnce|ReadWriteOncePod[]
  volumeMode:Block|Filesystem=Filesystem volumeAttributesClassName?`;

/** The sources that a Pod's volume and a PersistentVolume have in common. */
const DRIVERS = `hostPath:HostPathVolumeSource nfs:NFSVolumeSource iscsi:ISCSIVolumeSource fc:FCVolumeSource
  awsElasticBlockStore:AWSElasticBlockStoreVolumeSource gcePersistentDisk:GCEPersistentDiskVolumeSource
  azureDisk:AzureDiskVolumeSource azureFile:AzureFileVolumeSource cephfs:CephFSVolumeSource rbd:RBDVolumeSource
  cinder:CinderVolumeSource flexVolume:FlexVolumeSource flocker:FlockerVolumeSource
  glusterfs:GlusterfsVolumeSource photonPersistentDisk:PhotonPersistentDiskVolumeSource
  portworxVolume:PortworxVolumeSource quobyte:QuobyteVolumeSource scaleIO:ScaleIOVolumeSource
  storageos:StorageOSVolumeSource vsphereVolume:VsphereVirtualDiskVolumeSource`;

export const STORAGE_TYPES: TypeTable = {
  Volume: `name*:dnsLabel emptyDir:EmptyDirVolumeSource persistentVolumeClaim:PersistentVolumeClaimVolumeSource
    configMap:ConfigMapVolumeSource secret:SecretVolumeSource downwardAPI:DownwardAPIVolumeSource
    projected:ProjectedVolumeSource ephemeral:EphemeralVolumeSource csi:CSIVolumeSource
    image:ImageVolumeSource gitRepo:GitRepoVolumeSource ${DRIVERS}`,
  EmptyDirVolumeSource: 'medium sizeLimit:quantity',
  PersistentVolumeClaimVolumeSource: 'claimName* readOnly:bool',
  ConfigMapVolumeSource: `name* ${FILES} ${MODE}`,
  SecretVolumeSource: `secretName* ${FILES} ${MODE}`,
  KeyToPath: 'key* path* mode:count?',
  DownwardAPIVolumeSource: `items:DownwardAPIVolumeFile[] ${MODE}`,
  DownwardAPIVolumeFile:
    'path* fieldRef:ObjectFieldSelector resourceFieldRef:ResourceFieldSelector mode:count?',
  ProjectedVolumeSource: `sources:VolumeProjection[] ${MODE}`,
  VolumeProjection: `configMap:FileProjection secret:FileProjection downwardAPI:DownwardAPIProjection
    serviceAccountToken:ServiceAccountTokenProjection clusterTrustBundle:ClusterTrustBundleProjection
    podCertificate:PodCertificateProjection`,
  FileProjection: `name* ${FILES}`,
  DownwardAPIProjection: 'items:DownwardAPIVolumeFile[]',
  ServiceAccountTokenProjection: 'path* audience expirationSeconds:long?=3600',
  ClusterTrustBundleProjection: 'path* name signerName labelSelector:LabelSelector optional:bool?',
  PodCertificateProjection: `signerName* keyType* maxExpirationSeconds:int?
    keyPath certificateChainPath credentialBundlePath`,
  EphemeralVolumeSource: 'volumeClaimTemplate*:PersistentVolumeClaimTemplate',
  PersistentVolumeClaimTemplate: 'metadata:ObjectMeta={} spec*:PersistentVolumeClaimSpec',
  CSIVolumeSource:
    'driver* fsType readOnly:bool? volumeAttributes:{string} nodePublishSecretRef:LocalObjectReference',
  ImageVolumeSource: 'reference pullPolicy',
  GitRepoVolumeSource: 'repository* revision directory',

  HostPathVolumeSource: 'path* type?',
  NFSVolumeSource: 'server* path* readOnly:bool',
  ISCSIVolumeSource: `targetPortal* portals:string[] iqn* lun:int? iscsiInterface=default initiatorName
    chapAuthDiscovery:bool chapAuthSession:bool ${SECRET} ${DISK}`,
  FCVolumeSource: `targetWWNs:string[] wwids:string[] lun:int? ${DISK}`,
  AWSElasticBlockStoreVolumeSource: `volumeID* partition:int ${DISK}`,
  GCEPersistentDiskVolumeSource: `pdName* partition:int ${DISK}`,
  AzureDiskVolumeSource: `diskName* diskURI* kind cachingMode ${DISK}`,
  AzureFileVolumeSource: 'shareName* secretName* secretNamespace readOnly:bool',
  CephFSVolumeSource: `monitors*:string[] path user secretFile ${SECRET} readOnly:bool`,
  RBDVolumeSource: `monitors*:string[] image* pool user keyring ${SECRET} ${DISK}`,
  CinderVolumeSource: `volumeID* ${SECRET} ${DISK}`,
  FlexVolumeSource: `driver* options:{string} ${SECRET} ${DISK}`,
  FlockerVolumeSource: 'datasetName datasetUUID',
  GlusterfsVolumeSource: 'endpoints* endpointsNamespace path* readOnly:bool',
  PhotonPersistentDiskVolumeSource: 'pdID* fsType',
  PortworxVolumeSource: `volumeID* ${DISK}`,
  QuobyteVolumeSource: 'registry* volume* tenant user group readOnly:bool',
  ScaleIOVolumeSource: `gateway* system* protectionDomain storagePool storageMode volumeName sslEnabled:bool
    ${SECRET} ${DISK}`,
  StorageOSVolumeSource: `volumeName volumeNamespace secretRef:ObjectReference ${DISK}`,
  VsphereVirtualDiskVolumeSource: 'volumePath* storagePolicyID storagePolicyName fsType',
  SecretReference: 'name namespace',

  PersistentVolumeClaim: `${HEADER} spec:PersistentVolumeClaimSpec={} status:any`,
  PersistentVolumeClaimSpec: `${ACCESS} resources:VolumeResourceRequirements={} storageClassName? volumeName
    selector:LabelSelector dataSource:TypedLocalObjectReference dataSourceRef:TypedObjectReference`,
  VolumeResourceRequirements: 'requests:{quantity} limits:{quantity}',

  PersistentVolume: `${HEADER} spec:PersistentVolumeSpec={} status:any`,
  PersistentVolumeSpec: `capacity*:{quantity} ${ACCESS} storageClassName claimRef:ObjectReference
    persistentVolumeReclaimPolicy:Delete|Recycle|Retain=Retain mountOptions:string[]
    nodeAffinity:VolumeNodeAffinity local:LocalVolumeSource csi:CSIPersistentVolumeSource ${DRIVERS}`,
  VolumeNodeAffinity: 'required*:NodeSelector',
  LocalVolumeSource: 'path* fsType',
  CSIPersistentVolumeSource: `driver* volumeHandle* volumeAttributes:{string} ${DISK}
    controllerPublishSecretRef:SecretReference controllerExpandSecretRef:SecretReference
    nodeStageSecretRef:SecretReference nodePublishSecretRef:SecretReference nodeExpandSecretRef:SecretReference`,

  StorageClass: `${HEADER} provisioner* parameters:{string} reclaimPolicy:Delete|Retain=Delete
    volumeBindingMode:Immediate|WaitForFirstConsumer=Immediate allowVolumeExpansion:bool?
    mountOptions:string[] allowedTopologies:TopologySelectorTerm[]`,
  TopologySelectorTerm: 'matchLabelExpressions:TopologySelectorLabelRequirement[]',
  TopologySelectorLabelRequirement: 'key* values*:string[]',
  VolumeAttributesClass: `${HEADER} driverName* parameters:{string}`,
  CSIDriver: `${HEADER} spec:any`,
};
