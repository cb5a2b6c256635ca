// Repeatable random numbers, from Marsaglia's 32-bit xorshift.

export class Seeded {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  word(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return this.#state >>> 0;
  }

  between(low: number, high: number): number {
    return low + (this.word() / 2 ** 32) * (high - low);
  }

  below(count: number): number {
    return Math.floor(this.between(0, count));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }
}
