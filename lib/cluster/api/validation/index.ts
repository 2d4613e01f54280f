import type { KubeObject, Manifest } from '../../model/objects';
import { schemaOf } from '../schema';
import type { MapType, ObjectType, ScalarType, Type } from '../schema/notation';
import { CONTAINER_RULES } from './containers';
import { labelKey, scalarFault } from './formats';
import { checkUpdate } from './immutable';
import { checkName, METADATA_RULES } from './metadata';
import { POD_RULES } from './pods';
import { Problems } from './problems';
import { SCHEDULING_RULES } from './scheduling';
import { STORED_RULES } from './stored';
import { WORKLOAD_RULES } from './workloads';

const RULES = new Map(
  Object.entries({
    ...METADATA_RULES,
    ...CONTAINER_RULES,
    ...SCHEDULING_RULES,
    ...POD_RULES,
    ...WORKLOAD_RULES,
    ...STORED_RULES,
  }),
);

function checkScalar(value: unknown, { name, choices }: ScalarType, problems: Problems): void {
  if (choices && !choices.includes(value as string)) problems.unsupported('', value, choices);
  const fault = scalarFault(value, name);
  if (fault) problems.invalid('', value, fault);
}

function checkMap(map: Record<string, unknown>, { value: type }: MapType, problems: Problems): void {
  if (type.form !== 'scalar' || (type.name !== 'labelValue' && type.name !== 'quantity')) return;
  for (const key in map) {
    const fault = labelKey(key);
    if (fault) problems.invalid('', key, fault);
    checkScalar(map[key], type, problems);
  }
}

function checkObject(object: Record<string, unknown>, type: ObjectType, problems: Problems): void {
  const { absences } = problems;
  for (const { name } of type.required) if (object[name] === undefined) problems.required(name);
  for (const name in object) {
    const field = type.fields.get(name);
    if (field && object[name] !== undefined) checkAt(name, object[name], field.type, problems);
  }
  if (problems.absences === absences) RULES.get(type.name)?.(object as never, problems);
}

// Decoding has already shown that each value has its type's JSON form.
function checkAt(step: string | number, value: unknown, type: Type, problems: Problems): void {
  problems.path.push(step);
  if (type.form === 'scalar') checkScalar(value, type, problems);
  else if (type.form === 'list')
    (value as unknown[]).forEach((item, index) => checkAt(index, item, type.item, problems));
  else if (type.form === 'map') checkMap(value as Record<string, unknown>, type, problems);
  else checkObject(value as Record<string, unknown>, type, problems);
  problems.path.pop();
}

/** Refuses an object, with its defaults filled in, that breaks a rule or changes what may not change. */
export function validate(manifest: Manifest, previous: KubeObject | undefined): void {
  const problems = new Problems();
  checkName(manifest, problems);
  checkObject({ ...manifest }, schemaOf(manifest.kind), problems);
  if (previous && !problems.absences) checkUpdate(manifest, previous, problems);
  problems.throwIfAny(manifest.kind, manifest.metadata.name ?? manifest.metadata.generateName ?? '');
}
