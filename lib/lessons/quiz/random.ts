/** A seeded source of chance: one seed always gives the same draws. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed >>> 0;
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    // A Weyl sequence through an integer hash, so that neighbouring seeds have nothing in common.
    this.state = (this.state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return low + (((bits ^ (bits >>> 15)) >>> 0) % (high - low + 1));
  }

  /** For a new cluster, whose generated names follow from it. */
  seed(): number {
    return this.between(1, 1e6);
  }

  coin(): boolean {
    return this.between(0, 1) === 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.between(0, items.length - 1)];
    if (item === undefined) throw new Error('There is nothing to pick from.');
    return item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}
