// Which calls a guarantee is tried in. That depends on the catalogue and on each pattern, and not on the policy as a
// whole, so it is worked out once for all the policies that are audited in one place.
import type { PartActions } from "../../effects/bash-parts";
import { classifyAfresh } from "../../effects/classify";
import type { Setting } from "../../effects/run-actions";
import type { Guarantee } from "../../policy/guarantee";
import { describeCall, subjectOf, type Call } from "../../trace/call";
import { remembered } from "../../trace/remembered";
import type { Concern } from "../risks/concern";
import { callsThrough, type CommandPattern, type Reach } from "../risks/through";
import { concernOf } from "./concerns";

/** A call that does what a guarantee forbids. */
export interface Spelling {
  readonly call: Call;
  readonly words: number;
  /** The same for all calls that do it in the same way. */
  wayOf(): unknown;
}

type Keyed = readonly [key: string, spelling: Spelling];
/** The parts of the calls that are being looked at, by their keys. They are large, so they are not kept for long. */
type Classified = Map<string, readonly PartActions[]>;

const MOST_PATTERNS = 20_000;
const MOST_CALLS = 200_000;
const MOST_SETTINGS = 4;

/** Nearly all are Bash commands, whose own text is quicker to look up than a new one. */
const keyOf = (call: Call): string =>
  call.tool === "Bash" ? subjectOf(call) : `\0${call.tool} ${subjectOf(call)}`;

/** A bare `python3` shows less than `python3 -c …` does. */
const wordsIn = (call: Call): number => describeCall(call).match(/ /g)?.length ?? Number.MAX_SAFE_INTEGER;

/** One guarantee's spellings in one place. */
class Spellings {
  readonly #stock: ReadonlyMap<string, Spelling>;
  readonly #byPattern = new Map<string, readonly Keyed[]>();
  /** `git *` and `git push *` lead to many of the same calls. False for one that is no spelling. */
  readonly #byCall = new Map<string, Keyed | false>();

  constructor(
    readonly concern: Concern,
    readonly setting: Setting,
  ) {
    const spell = (call: Call): Spelling => {
      let way: unknown;
      return {
        call,
        words: wordsIn(call),
        wayOf: () => (way ??= concern.useOf?.(call) ?? this.#wayIn(call, classifyAfresh(call, setting))),
      };
    };
    this.#stock = new Map(concern.calls().map((call) => [keyOf(call), spell(call)]));
  }

  stock(usesPowerShell: boolean): Spelling[] {
    return [...this.#stock.values()].filter(({ call }) => usesPowerShell || call.tool !== "PowerShell");
  }

  through(pattern: CommandPattern, classified: Classified): readonly Keyed[] {
    if (this.#byPattern.size > MOST_PATTERNS) this.#byPattern.clear();
    if (this.#byCall.size > MOST_CALLS) this.#byCall.clear();
    return remembered(this.#byPattern, `${pattern.tool} ${pattern.glob}`, () =>
      this.among(callsThrough(pattern, this.concern.probes), classified),
    );
  }

  /** Those of the calls that are spellings, and not in stock. */
  among(calls: readonly Call[], classified: Classified): Keyed[] {
    const found: Keyed[] = [];
    for (const call of calls) {
      const key = keyOf(call);
      const keyed = remembered(this.#byCall, key, (): Keyed | false => {
        const parts =
          !this.#stock.has(key) && remembered(classified, key, () => classifyAfresh(call, this.setting));
        return parts && this.concern.isMet(parts) && [key, spelt(call, this.#wayIn(call, parts))];
      });
      if (keyed) found.push(keyed);
    }
    return found;
  }

  #wayIn(call: Call, parts: readonly PartActions[]): unknown {
    const [offence] = this.concern.offences(parts);
    return offence?.run ? offence.applied.use : call.tool;
  }
}

function spelt(call: Call, way: unknown): Spelling {
  return { call, words: wordsIn(call), wayOf: () => way };
}

const bySetting = new Map<string, Map<string, Spellings>>();

/**
 * For each guarantee, the stock spellings and those that a policy's own rules lead to. Throws an `InputError` for a
 * guarantee whose command cannot be read.
 */
export function spellingsWithin(
  { patterns, calls }: Reach,
  guarantees: readonly Guarantee[],
  setting: Setting,
): Spelling[][] {
  const key = JSON.stringify(setting);
  if (!bySetting.has(key) && bySetting.size >= MOST_SETTINGS) bySetting.clear();
  const known = remembered(bySetting, key, () => new Map<string, Spellings>());
  const named: Classified = new Map();
  const searches = guarantees.map(({ level, ...guarantee }) => {
    const spellings = remembered(
      known,
      JSON.stringify(guarantee),
      () => new Spellings(concernOf(guarantee, setting), setting),
    );
    return { spellings, own: new Map(spellings.among(calls, named)) };
  });
  // A pattern leads to nearly the same calls for each guarantee, so they take it together.
  for (const pattern of patterns) {
    const classified: Classified = new Map();
    for (const { spellings, own } of searches)
      for (const [name, spelling] of spellings.through(pattern, classified)) own.set(name, spelling);
  }
  // PowerShell is a tool that has to be switched on, so it is searched only where a rule speaks of it.
  const usesPowerShell = patterns.some(({ tool }) => tool === "PowerShell");
  return searches.map(({ spellings, own }) => [...spellings.stock(usesPowerShell), ...own.values()]);
}
