/**
 * Object types by name, each written as a list of fields:
 *
 *     name                a string
 *     name:Type           a scalar (see `SCALARS`), another object type, or one of the words in `A|B`
 *     name:Type[]         a list that a patch replaces whole
 *     name:Type[key]      a list that a patch merges by that key; `[+]` merges scalars as a set
 *     name:{Type}         a map
 *     name*               required
 *     …?                  `false`, `0` and `""` are kept; elsewhere they mean "not set"
 *     …!retainKeys        `apply` clears the fields that it does not name; `!replace` replaces the whole value
 *     …=value             the default; `={}` is an object that is always there
 */
export type TypeTable = Record<string, string>;

/** Each scalar's JSON form. Those that share a form differ in how they are validated. */
export const SCALARS = {
  string: 'string',
  dnsLabel: 'string',
  subdomain: 'string',
  labelKey: 'string',
  labelValue: 'string',
  dataKey: 'string',
  pathSegment: 'string',
  time: 'string',
  bytes: 'string',
  bool: 'boolean',
  int: 'int32',
  count: 'int32',
  port: 'int32',
  long: 'int64',
  userId: 'int64',
  portOrName: 'intOrString',
  countOrPercent: 'intOrString',
  quantity: 'quantity',
  any: 'any',
} as const;

export type ScalarName = keyof typeof SCALARS;

export interface ScalarType {
  form: 'scalar';
  name: ScalarName;
  choices?: string[];
}

export interface ListType {
  form: 'list';
  item: Type;
  mergeKey?: string;
  mergesAsSet: boolean;
}

export interface MapType {
  form: 'map';
  value: Type;
}

export interface ObjectType {
  form: 'object';
  name: string;
  fields: Map<string, Field>;
  required: Field[];
  defaulted: Field[];
}

export type Type = ScalarType | ListType | MapType | ObjectType;

export interface Field {
  name: string;
  type: Type;
  required: boolean;
  keepsZero: boolean;
  patchStrategy?: string;
  fallback?: unknown;
}

const FIELD = /^([\w$]+)(\*)?(?::(\{)?([\w|]+)\}?(?:\[([\w+]*)\])?)?(\?)?(?:!(\w+))?(?:=(.+))?$/;

function isScalar(name: string): name is ScalarName {
  return Object.hasOwn(SCALARS, name);
}

function namedType(name: string, types: Map<string, ObjectType>): Type {
  if (isScalar(name)) return { form: 'scalar', name };
  if (name.includes('|')) return { form: 'scalar', name: 'string', choices: name.split('|') };
  const type = types.get(name);
  if (!type) throw new Error(`The schema has no type named ${name}`);
  return type;
}

function parseField(text: string, types: Map<string, ObjectType>): Field {
  const [, name, required, map, typeName = 'string', key, keepsZero, patchStrategy, fallback] =
    FIELD.exec(text) ?? [];
  if (!name) throw new Error(`The schema has a malformed field: ${text}`);
  const named = namedType(typeName, types);
  let type: Type = map ? { form: 'map', value: named } : named;
  if (key !== undefined) {
    type = {
      form: 'list',
      item: type,
      mergeKey: key && key !== '+' ? key : undefined,
      mergesAsSet: key === '+',
    };
  }
  const isText = type.form === 'scalar' && SCALARS[type.name] === 'string';
  return {
    name,
    type,
    required: Boolean(required),
    keepsZero: Boolean(keepsZero),
    patchStrategy,
    fallback: fallback === undefined || isText ? fallback : JSON.parse(fallback.replace(/^(\d+%)$/, '"$1"')),
  };
}

export function compile(table: TypeTable): Map<string, ObjectType> {
  const types = new Map<string, ObjectType>();
  for (const name in table)
    types.set(name, { form: 'object', name, fields: new Map(), required: [], defaulted: [] });
  for (const type of types.values()) {
    for (const text of table[type.name]?.match(/\S+/g) ?? []) {
      const field = parseField(text, types);
      type.fields.set(field.name, field);
      if (field.required) type.required.push(field);
      if (field.fallback !== undefined) type.defaulted.push(field);
    }
  }
  return types;
}
