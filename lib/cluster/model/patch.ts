export type Path = (string | number)[];

/** `[path, value]` sets a field, and `[path]` removes one. */
export type Edit = [Path, unknown] | [Path];
export type Patch = Edit[];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function collectEdits(before: unknown, after: unknown, path: Path, edits: Patch): void {
  if (isRecord(before) && isRecord(after)) {
    for (const key in before) {
      if (!Object.hasOwn(after, key) || after[key] === undefined) {
        if (before[key] !== undefined) edits.push([[...path, key]]);
      }
    }
    for (const key in after) {
      const old = Object.hasOwn(before, key) ? before[key] : undefined;
      if (after[key] !== undefined && after[key] !== old) collectEdits(old, after[key], [...path, key], edits);
    }
  } else if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    after.forEach((item, index) => item !== before[index] && collectEdits(before[index], item, [...path, index], edits));
  } else if (before !== after) {
    edits.push([path, plainJson(after)]);
  }
}

/** The edits that turn one JSON value into another. A field set to `undefined` counts as absent. */
export function diff(before: unknown, after: unknown): Patch {
  const edits: Patch = [];
  if (before !== after) collectEdits(before, after, [], edits);
  return edits;
}

/** Equality of JSON values, whatever the order of their keys. */
export function isSame(a: unknown, b: unknown): boolean {
  return diff(a, b).length === 0;
}

/** The value without `undefined` fields, as it would read back from JSON. Unchanged parts are shared. */
export function plainJson<Value>(value: Value): Value {
  if (Array.isArray(value)) {
    const items = value.map(plainJson);
    return items.every((item, index) => item === value[index]) ? value : (items as Value);
  }
  if (!isRecord(value)) return value;
  let result: Record<string, unknown> = value;
  for (const key in value) {
    const field = plainJson(value[key]);
    if (field === undefined) result = without(result, key);
    else if (field !== value[key]) result = { ...result, [key]: field };
  }
  return result as Value;
}

export function without<Value>(map: Record<string, Value>, key: string): Record<string, Value> {
  const { [key]: _removed, ...rest } = map;
  return rest;
}

// A computed key in a literal always makes an own property, so `__proto__` stays data.
function edited(value: unknown, edit: Edit, depth: number): unknown {
  const step = edit[0][depth];
  if (step === undefined) return edit[1];
  if (Array.isArray(value)) return value.with(Number(step), edited(value[Number(step)], edit, depth + 1));
  const fields = isRecord(value) ? value : {};
  if (edit.length === 1 && depth === edit[0].length - 1) return without(fields, String(step));
  return { ...fields, [step]: edited(Object.hasOwn(fields, step) ? fields[step] : undefined, edit, depth + 1) };
}

/** A copy with the edits made; the original is untouched, and unchanged parts are shared. */
export function applyPatch<Value>(value: Value, patch: Patch): Value {
  return patch.reduce<unknown>((result, edit) => edited(result, edit, 0), value) as Value;
}
