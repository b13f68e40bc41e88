/** Two 32-bit multiplicative hashes, joined into an integer that a double holds exactly. Never 0. */
function fingerprint(id: string): number {
  let [low, high] = [0x811c9dc5, 0x1b873593];
  for (let index = 0; index < id.length; index++) {
    low = Math.imul(low ^ id.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ id.charCodeAt(index), 0x5bd1e995);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0) || 1;
}

/**
 * The ids seen so far, as 53-bit fingerprints in a flat table. This is the one thing that
 * grows with every call, and a `Set` of the ids themselves would take five times the memory.
 */
export class IdSet {
  #slots = new Float64Array(1024);
  #size = 0;

  /** False when the id was there already. */
  add(id: string): boolean {
    if (!this.#insert(fingerprint(id))) return false;
    if (++this.#size * 4 > this.#slots.length * 3) {
      const old = this.#slots;
      this.#slots = new Float64Array(old.length * 2);
      for (const print of old) if (print !== 0) this.#insert(print);
    }
    return true;
  }

  #insert(print: number): boolean {
    const mask = this.#slots.length - 1;
    for (let slot = print & mask; this.#slots[slot] !== print; slot = (slot + 1) & mask)
      if (this.#slots[slot] === 0) {
        this.#slots[slot] = print;
        return true;
      }
    return false;
  }
}
