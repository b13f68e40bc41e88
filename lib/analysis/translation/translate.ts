import { programNamed } from "../../effects/catalogue";
import { effectsOf } from "../../effects/classify";
import { settingOf, type Policy } from "../../policy/policy";
import { bashCall, type Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import { InputError } from "../../trace/input-error";
import { remembered } from "../../trace/remembered";
import type { Outcome } from "../../trace/trace";
import type { Analyser } from "../analyser";
import { audit, type GuaranteeResult } from "../guarantees/audit";
import { verdictIn, type Verdict } from "../guarantees/verdict";
import { ANY } from "../patterns/glob";
import { callsThrough } from "../risks/through";
import { lossesBetween, type Loss, type OutcomeOf } from "./losses";
import type { PortablePolicy, PortableRule, Translated } from "./translator";
import { trialsFor } from "./trials";

export interface TranslationOptions {
  /** The target's file as it is now. */
  readonly existing?: string;
  /** The person's say-so for allows that lift a sandbox and do more than read. */
  readonly mayLeaveSandbox?: boolean;
}

export interface TranslatedFile extends Translated {
  readonly path: string;
  readonly notes: readonly string[];
  readonly liftsSandbox: boolean;
}

export interface Translation extends TranslatedFile {
  readonly losses: readonly Loss[];
  /** How many commands were judged by both engines. */
  readonly tried: number;
  readonly guarantees: readonly { readonly before: GuaranteeResult; readonly after: GuaranteeResult }[];
}

/** One policy's guarantees and outcomes. The audit and the search for losses try much the same commands, so each is judged once. */
function sideOf(
  analyser: Analyser,
  policy: Policy,
): { results: readonly GuaranteeResult[]; outcomeOf: OutcomeOf } {
  const decide = analyser.deciderFor(policy);
  const known = new Map<string, { verdict: Verdict; outcome: Outcome }>();
  const judged = (call: Call): { verdict: Verdict; outcome: Outcome } =>
    remembered(known, JSON.stringify(call), () => {
      const trace = decide(call);
      return { verdict: verdictIn(trace), outcome: trace.outcome };
    });
  return {
    results: audit({ ...analyser, judgeFor: () => (call) => judged(call).verdict }, policy).results,
    outcomeOf: (call) => judged(call).outcome,
  };
}

/** One policy, on its way from its own engine to another. */
export class Translating {
  readonly file: TranslatedFile;
  readonly #before: Policy;
  readonly #after: Policy;
  readonly #portable: PortablePolicy;

  constructor(
    private readonly from: Analyser,
    private readonly to: Analyser,
    policy: Policy,
    { existing = "", mayLeaveSandbox = false }: TranslationOptions = {},
  ) {
    const { target } = to;
    if (!from.portable || !target)
      throw new InputError(`whyask cannot translate this ${from.noun} for another agent.`);
    this.#before = from.inDefaultMode(policy);
    this.#portable = from.portable(this.#before);
    const { mode } = from.deciderFor(policy)(bashCall("true"));
    const ofMode =
      mode === "default"
        ? []
        : [`Modes are not translated. The policy is compared in default mode, and not in ${mode} mode.`];
    const translated = target.translate({
      ...this.#portable,
      existing,
      mayLeaveSandbox: (rule) => mayLeaveSandbox || this.#onlyReads(rule),
    });
    const { context, guarantees, programs } = this.#before;
    const place = { home: context.home, cwd: context.cwd };
    this.#after = { ...target.policyFor(translated.text), context: place, guarantees, programs };
    this.file = {
      ...translated,
      path: target.path,
      notes: [...this.#portable.leftBehind, ...ofMode, ...(translated.notes ?? [])],
      liftsSandbox: target.liftsSandbox ?? false,
    };
  }

  /** With any arguments that the catalogue can spell. So `cat`, which can show a key, is more than a read, as is `git log --output`. */
  #onlyReads({ globs }: PortableRule): boolean {
    const setting = settingOf(this.#before);
    const [command = ""] = globs;
    const outputs = programNamed(command.split(" ")[0] ?? "")?.outputs?.split(" ") ?? [];
    const writing = outputs.map((option) => `${command} ${option} out.txt`);
    return [...globs, ...writing]
      .flatMap((glob) => [bashCall(glob.replaceAll(ANY, "example")), ...callsThrough({ tool: "Bash", glob })])
      .every((call) => effectsOf(call, setting).every((effect) => effect === "reads"));
  }

  verdictOn(call: Call): { readonly decision: Decision; readonly isSandboxed: boolean } {
    const { decision, isSandboxed = false } = this.to.deciderFor(this.#after)(call).outcome;
    return { decision, isSandboxed };
  }

  report(): Translation {
    const [was, is] = [sideOf(this.from, this.#before), sideOf(this.to, this.#after)];
    const setting = settingOf(this.#before);
    // Whatever opens a guarantee must be among the losses too.
    const own = [...this.#before.tests, ...is.results.flatMap(({ examples }) => examples)].map(
      ({ call }) => call,
    );
    const trials = trialsFor(this.#portable, own, setting);
    return {
      ...this.file,
      losses: lossesBetween([was.outcomeOf, is.outcomeOf], trials, setting),
      tried: trials.length,
      guarantees: was.results.map((result, at) => ({ before: result, after: is.results[at] ?? result })),
    };
  }
}
