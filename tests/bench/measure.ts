/** One row of the table in docs/reference/speed.md. */
export interface Row {
  readonly work: string;
  readonly measured: string;
  readonly target: string;
  readonly holds: boolean;
}

export function median(values: readonly number[]) {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}

export const times = (ratio: number) => `${ratio.toFixed(ratio < 10 ? 1 : 0)}×`;

export function duration(microseconds: number) {
  const [scale, unit] = microseconds < 1e3 ? [1, "µs"] : microseconds < 1e6 ? [1e3, "ms"] : [1e6, "s"];
  return `${Number((microseconds / scale).toPrecision(3))} ${unit}`;
}

const ROUNDS = 9;
const ROUND_MS = 250;

let serial = 0;

/**
 * Microseconds for one run of each job: the median of its rounds, after one round to warm up. The jobs take
 * turns, so that a busy moment hits all alike. Each run gets a number that no run had, to make its input new.
 */
export function sideBySide(...jobs: ((serial: number) => void)[]) {
  const rounds = Array.from({ length: ROUNDS + 1 }, () =>
    jobs.map((job) => {
      const start = performance.now();
      let runs = 0;
      for (; performance.now() - start < ROUND_MS; runs++) job(serial++);
      return ((performance.now() - start) * 1e3) / runs;
    }),
  );
  return jobs.map((_, index) => median(rounds.slice(1).map((round) => round[index])));
}
