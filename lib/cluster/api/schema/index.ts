import { ADMINISTRATION_TYPES } from './administration';
import { COMMON_TYPES } from './common';
import { NETWORK_TYPES } from './network';
import { compile, type Field, type ObjectType, type Type } from './notation';
import { POD_TYPES } from './pods';
import { STORAGE_TYPES } from './storage';
import { WORKLOAD_TYPES } from './workloads';

const TYPES = compile({
  ...COMMON_TYPES,
  ...POD_TYPES,
  ...STORAGE_TYPES,
  ...WORKLOAD_TYPES,
  ...NETWORK_TYPES,
  ...ADMINISTRATION_TYPES,
});

/** The fields of a kind, or of a type inside one, as in Kubernetes 1.34. */
export function schemaOf(name: string): ObjectType {
  const type = TYPES.get(name);
  if (!type) throw new Error(`The schema has no type named ${name}`);
  return type;
}

export function fieldOf(type: Type | undefined, name: string): Field | undefined {
  return type?.form === 'object' ? type.fields.get(name) : undefined;
}

/** The type of a list's items, or else the type itself. */
export function elementOf(type: Type): Type {
  return type.form === 'list' ? type.item : type;
}
