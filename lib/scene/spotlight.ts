import type { ObjectKey } from '../cluster/model/keys';

/** A field of an object, called out on the stage for as long as the object has it. */
export interface Spotlight {
  /** A key, or a kind: then the first object of that kind that has the field. */
  object: ObjectKey;
  /** Dotted, such as `metadata.ownerReferences` or `spec.affinity.nodeAffinity`. */
  path: string;
  /** Names of the entries to stress, such as `controller`. */
  stress?: string[];
}
