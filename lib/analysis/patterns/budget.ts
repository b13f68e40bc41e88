/** Bounds a search by steps rather than by time, so that every machine gives the same answer. */
export class Budget {
  constructor(private steps: number) {}

  /** Whether the search may go on. */
  spend(steps = 1): boolean {
    this.steps -= steps;
    return !this.isSpent;
  }

  /** A search that was cut short proves nothing. */
  get isSpent(): boolean {
    return this.steps < 0;
  }
}
