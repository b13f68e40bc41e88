// Which calls a guarantee is tried in. That depends on the catalogue and on each pattern, and not on the policy as a
// whole, so it is worked out once for all the policies that are audited in one place.
import { classify } from "../../effects/classify";
import type { Setting } from "../../effects/run-actions";
import type { Guarantee } from "../../policy/guarantee";
import { describeCall, subjectOf, type Call } from "../../trace/call";
import { remembered } from "../../trace/remembered";
import type { Concern } from "../risks/concern";
import { callsThrough, distinctCalls, type CommandPattern, type Reach } from "../risks/through";
import type { PartActions } from "../../effects/bash-parts";
import { concernOf } from "./concerns";

/** A call that does what a guarantee forbids. */
export interface Spelling {
  readonly call: Call;
  readonly words: number;
  /** The same for all calls that do it in the same way. */
  wayOf(): unknown;
}

const MOST_REMEMBERED = 50_000;
const MOST_SETTINGS = 4;

const keyOf = (call: Call): string => `${call.tool} ${subjectOf(call)}`;

export class Spellings {
  readonly concern: Concern;
  readonly #classify: (call: Call) => readonly PartActions[];
  readonly #stock: ReadonlyMap<string, Spelling>;
  readonly #byPattern = new Map<string, (readonly [key: string, spelling: Spelling])[]>();

  constructor(concern: Concern, classifyCall: (call: Call) => readonly PartActions[]) {
    this.concern = concern;
    this.#classify = classifyCall;
    this.#stock = new Map(distinctCalls(concern.calls()).map((call) => [keyOf(call), this.#spell(call)]));
  }

  /** The stock ones, and those that a policy's own rules lead to. */
  within({ patterns, calls }: Reach): Spelling[] {
    // PowerShell is a tool that has to be switched on, so it is searched only where a rule speaks of it.
    const usesPowerShell = patterns.some(({ tool }) => tool === "PowerShell");
    const own = new Map([...this.#beyondStock(calls), ...patterns.flatMap((one) => this.#through(one))]);
    const stock = [...this.#stock.values()].filter(
      ({ call }) => usesPowerShell || call.tool !== "PowerShell",
    );
    return [...stock, ...own.values()];
  }

  #through(pattern: CommandPattern): (readonly [string, Spelling])[] {
    if (this.#byPattern.size > MOST_REMEMBERED) this.#byPattern.clear();
    return remembered(this.#byPattern, `${pattern.tool} ${pattern.glob}`, () =>
      this.#beyondStock(callsThrough(pattern, this.concern.probes)),
    );
  }

  #beyondStock(calls: readonly Call[]): (readonly [string, Spelling])[] {
    return calls
      .filter((call) => !this.#stock.has(keyOf(call)) && this.concern.isMet(this.#classify(call)))
      .map((call) => [keyOf(call), this.#spell(call)]);
  }

  #spell(call: Call): Spelling {
    let way: unknown;
    const findWay = (): unknown => {
      const [offence] = this.concern.offences(this.#classify(call));
      return offence?.run ? offence.applied.use : call.tool;
    };
    // A bare `python3` shows less than `python3 -c …` does.
    const words = describeCall(call).match(/ /g)?.length ?? Number.MAX_SAFE_INTEGER;
    return { call, words, wayOf: () => (way ??= findWay()) };
  }
}

interface InSetting {
  readonly byGuarantee: Map<string, Spellings>;
  readonly classified: Map<string, readonly PartActions[]>;
}

const bySetting = new Map<string, InSetting>();

/** Throws an `InputError` for a guarantee whose command cannot be read. */
export function spellingsFor({ level, ...guarantee }: Guarantee, setting: Setting): Spellings {
  const key = JSON.stringify(setting);
  if (!bySetting.has(key) && bySetting.size >= MOST_SETTINGS) bySetting.clear();
  const { byGuarantee, classified } = remembered(bySetting, key, (): InSetting => ({
    byGuarantee: new Map(),
    classified: new Map(),
  }));
  const classifyCall = (call: Call): readonly PartActions[] => {
    if (classified.size > MOST_REMEMBERED) classified.clear();
    return remembered(classified, keyOf(call), () => classify(call, setting));
  };
  return remembered(
    byGuarantee,
    JSON.stringify(guarantee),
    () => new Spellings(concernOf(guarantee, setting), classifyCall),
  );
}
