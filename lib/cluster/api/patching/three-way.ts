import { entryOf } from '../../model/collections';
import { isRecord, isSame } from '../../model/patch';
import { fieldOf } from '../schema';
import type { Field, ListType, Type } from '../schema/notation';
import { asFields, asList, identityIn, ORDER_OF, REMOVE_FROM, RETAIN_KEYS, type Fields } from './fields';
import { isMerged } from './strategic-patch';

/** One value as it was last applied, as it is wanted now, and as the cluster has it. */
interface Versions<Value> {
  last: Value;
  wanted: Value;
  live: Value;
}

type Entry = [string, unknown];

function isEmpty(fields: Fields): boolean {
  return Object.keys(fields).length === 0;
}

function nestedPatch(
  { last, wanted, live }: Versions<unknown>,
  type: Type | undefined,
  strategy?: string,
): Fields {
  const [wantedFields, liveFields] = [asFields(wanted), asFields(live)];
  const patch = threeWayPatch({ last: asFields(last), wanted: wantedFields, live: liveFields }, type);
  if (strategy !== 'retainKeys') return patch;
  const kept = Object.keys(wantedFields).filter((name) => wantedFields[name] !== null);
  const hasOthers = Object.keys(liveFields).some((name) => !Object.hasOwn(wantedFields, name));
  return kept.length && (hasOthers || !isEmpty(patch)) ? { ...patch, [RETAIN_KEYS]: kept } : patch;
}

/** For a list whose merge key repeats, as when a port is open to both TCP and UDP: compared by position. */
function wholeListEntries(
  { last, wanted, live }: Versions<unknown[]>,
  field: Field,
  type: ListType,
): Entry[] {
  const isUnchanged =
    wanted.length === live.length &&
    wanted.every((item, at) =>
      isEmpty(nestedPatch({ last: last[at], wanted: item, live: live[at] }, type.item)),
    );
  return isUnchanged ? [] : [[field.name, [{ $patch: 'replace' }, ...wanted]]];
}

function listEntries(lists: Versions<unknown[]>, field: Field, type: ListType): Entry[] {
  const { mergeKey } = type;
  const byIdentity = (list: unknown[]): Map<unknown, unknown> =>
    new Map(list.map((item) => [identityIn(item, mergeKey), item]));
  const [last, wanted, live] = [byIdentity(lists.last), byIdentity(lists.wanted), byIdentity(lists.live)];
  if (wanted.size < lists.wanted.length || live.size < lists.live.length)
    return wholeListEntries(lists, field, type);

  const stub = (identity: unknown): unknown => (mergeKey ? { [mergeKey]: identity } : identity);
  const removed = [...last.keys()].filter((identity) => !wanted.has(identity));
  const changes = [...wanted].flatMap(([identity, item]) => {
    if (!live.has(identity)) return [item];
    const versions = { last: last.get(identity), wanted: item, live: live.get(identity) };
    const patch = nestedPatch(versions, type.item, field.patchStrategy);
    return isEmpty(patch) ? [] : [{ ...asFields(stub(identity)), ...patch }];
  });
  if (!changes.length && !removed.length && isSame([...wanted.keys()], [...live.keys()])) return [];
  const order: Entry = [ORDER_OF + field.name, [...wanted.keys()].map(stub)];
  if (!mergeKey) return [[REMOVE_FROM + field.name, removed], [field.name, changes], order];
  return [
    [field.name, [...changes, ...removed.map((identity) => ({ [mergeKey]: identity, $patch: 'delete' }))]],
    order,
  ];
}

function fieldEntries(name: string, values: Versions<unknown>, field: Field | undefined): Entry[] {
  const { last, wanted, live } = values;
  if (field?.patchStrategy === 'replace') return [[name, wanted]];
  if (isRecord(wanted) && isRecord(live)) {
    const patch = nestedPatch(values, field?.type, field?.patchStrategy);
    return isEmpty(patch) ? [] : [[name, patch]];
  }
  if (Array.isArray(wanted) && Array.isArray(live) && field && isMerged(field.type)) {
    return listEntries({ last: asList(last), wanted, live }, field, field.type);
  }
  return isSame(wanted, live) ? [] : [[name, wanted]];
}

/**
 * The strategic patch that `kubectl apply` sends. It sets what the manifest says and the cluster does not, removes
 * what the last manifest said and this one does not, and leaves alone what others have added.
 */
export function threeWayPatch({ last, wanted, live }: Versions<Fields>, type: Type | undefined): Fields {
  const removals = Object.keys(last).flatMap((name): Entry[] =>
    Object.hasOwn(wanted, name) ? [] : [[name, null]],
  );
  const changes = Object.entries(wanted).flatMap(([name, value]) =>
    fieldEntries(
      name,
      { last: entryOf(last, name), wanted: value, live: entryOf(live, name) },
      fieldOf(type, name),
    ),
  );
  return Object.fromEntries([...removals, ...changes]);
}
