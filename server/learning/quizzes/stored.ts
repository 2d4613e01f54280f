import { Refusal } from '../../refusal';

const FORMAT = 1;

/** One question of an attempt. Only the server ever sees it. */
export interface Card {
  variantId: string;
  /** For each position on the page, the index of the option that is shown there. */
  order: number[];
  /** A hash of the variant's words, by which a retake avoids it. */
  look: string;
}

export function pack(value: unknown): string {
  return JSON.stringify({ format: FORMAT, value });
}

/** Reads what `pack` wrote. The caller names the type, which the column decides. */
export function unpack<Value>(text: string): Value {
  const stored = JSON.parse(text) as { format: number; value: Value };
  if (stored.format > FORMAT) {
    throw new Refusal('conflict', 'This quiz was saved by a newer Setpoint. Upgrade to open it.');
  }
  return stored.value;
}
