import type { TypeTable } from './notation';

export const HEADER = 'apiVersion kind metadata:ObjectMeta';
export const PROTOCOL = 'protocol:SCTP|TCP|UDP=TCP';

export const COMMON_TYPES: TypeTable = {
  ObjectMeta: `name generateName namespace labels:{labelValue} annotations:{string}
    ownerReferences:OwnerReference[uid] finalizers:labelKey[+]
    uid resourceVersion generation:long creationTimestamp:time
    deletionTimestamp:time deletionGracePeriodSeconds:long? managedFields:any[] selfLink`,
  OwnerReference: 'apiVersion* kind* name* uid* controller:bool? blockOwnerDeletion:bool?',
  LabelSelector: 'matchLabels:{labelValue} matchExpressions:LabelSelectorRequirement[]',
  LabelSelectorRequirement: 'key*:labelKey operator*:DoesNotExist|Exists|In|NotIn values:labelValue[]',
  LocalObjectReference: 'name',
  TypedLocalObjectReference: 'apiGroup? kind* name*',
  TypedObjectReference: 'apiGroup? kind* name* namespace',
  ObjectReference: 'apiVersion kind namespace name uid resourceVersion fieldPath',
};
