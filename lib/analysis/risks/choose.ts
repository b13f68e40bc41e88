import type { Place } from "../../shell/paths";
import { subjectOf, type Call } from "../../trace/call";
import { remembered } from "../../trace/remembered";
import { coverageOf, type Guard } from "./guards";

/** A call that has to be stopped, and the rules that could do it. */
export interface Leak {
  readonly call: Call;
  readonly guards: readonly Guard[];
}

interface Candidate {
  readonly guard: Guard;
  readonly stops: ReadonlySet<Leak>;
  /** How many harmless calls it matches too. */
  readonly harm: number;
}

const programOf = (text: string): string => /^[^\s\0]*/.exec(text)?.[0] ?? "";

/** Finds the items that a guard matches without trying each: nearly every guard names its program. */
function matcherFor<Item>(
  items: readonly Item[],
  callOf: (item: Item) => Call,
  place: Place,
): (guard: Guard) => Item[] {
  const byProgram = new Map<string, Item[]>();
  for (const item of items) remembered(byProgram, programOf(subjectOf(callOf(item))), () => []).push(item);
  return (guard) => {
    const near = /^[^\s\0]+ /.test(guard.glob) ? (byProgram.get(programOf(guard.glob)) ?? []) : items;
    const covers = coverageOf(guard, place);
    return near.filter((item) => covers(callOf(item)));
  };
}

/**
 * Few rules that together stop the leaks. Each leak gets one of its rules that match the fewest harmless calls,
 * and among those the widest is taken first. No rule matches a call in `keep`, so a leak may be left.
 */
export function chooseGuards(
  leaks: readonly Leak[],
  harmless: readonly Call[],
  keep: readonly Call[],
  place: Place,
): Guard[] {
  const [leaksOf, harmOf] = [
    matcherFor(leaks, ({ call }) => call, place),
    matcherFor(harmless, (call) => call, place),
  ];
  const candidates = new Map<string, Candidate | false>();
  const weigh = (guard: Guard): Candidate | false =>
    remembered(
      candidates,
      `${guard.tool} ${guard.glob}`,
      () =>
        !keep.some(coverageOf(guard, place)) && {
          guard,
          stops: new Set(leaksOf(guard)),
          harm: harmOf(guard).length,
        },
    );
  const eligible = new Set(
    leaks.flatMap(({ guards }) => {
      const own = guards.map(weigh).filter((one) => one !== false);
      return own.filter(({ harm }) => own.every((other) => harm <= other.harm));
    }),
  );

  const open = new Set(leaks);
  const chosen: Candidate[] = [];
  for (const candidate of [...eligible].sort(
    (one, other) => one.harm - other.harm || other.stops.size - one.stops.size,
  )) {
    if (![...candidate.stops].some((leak) => open.has(leak))) continue;
    chosen.push(candidate);
    for (const leak of candidate.stops) open.delete(leak);
  }
  // A wide rule that had to be taken late can make earlier ones spare.
  const stoppers = new Map<Leak, number>();
  const count = ({ stops }: Candidate, step: number): void =>
    stops.forEach((leak) => stoppers.set(leak, (stoppers.get(leak) ?? 0) + step));
  chosen.forEach((candidate) => count(candidate, 1));
  const isNeeded = (candidate: Candidate): boolean => {
    const isOnly = [...candidate.stops].some((leak) => stoppers.get(leak) === 1);
    if (!isOnly) count(candidate, -1);
    return isOnly;
  };
  return chosen.filter(isNeeded).map(({ guard }) => guard);
}
