// Most lines are compound, so a rule often pays only beside another. So all rules that might pay are tried at once,
// and then those are dropped that take part in too few of the saved prompts.
import type { Grant, PastCall } from "../../../analysis/plan";
import { isRiskyAction } from "../../../effects/effect";
import { expandTemplate } from "../../../policy/template";
import { remembered } from "../../../trace/remembered";
import type { Trace } from "../../../trace/trace";
import type { Candidate, Wish } from "./candidate";
import {
  asks,
  hasTests,
  judgeAgain,
  newlyFailing,
  partsOfCall,
  promptsIn,
  runs,
  sessionsIn,
  withItems,
  type Judged,
  type Targets,
} from "./past";
import { editsAt, spotsFor, type Spot } from "./placement";
import { costsOf, mayBeHelpedBy, mayBeStoppedBy } from "./reached";
import type { Vetting } from "./vetting";
import { isHarmless, wishesOf, type CommandWishes } from "./wishes";

export interface Tools {
  readonly vetting: Vetting;
  readonly commands: CommandWishes;
}

export interface Choice {
  readonly candidate: Candidate;
  readonly grant: Grant;
  readonly spots: readonly Spot[];
  /** The calls that it takes part in saving. None for a neighbour of a rule that was seen. */
  readonly saves: readonly PastCall[];
}

export interface Learned {
  readonly choices: readonly Choice[];
  /** Harmless rules that the person has a habit of refusing. */
  readonly refused: readonly Choice[];
  /** The prompts that they do not save. */
  readonly left: readonly Judged[];
}

/** A command of a harmless kind will come again. One visit to a place, or one exact line, makes no habit. */
const LEAST_PROMPTS = { command: 1, inside: 2, outside: 2, web: 2, tool: 2 };
const LEAST_FOR_EXACT = 3;
const SEVERAL = 3;
/** From this share of refusals on, they are a habit, unless there is only one among many. */
const HABIT_OF_REFUSING = 0.2;

function isWorthARule({ kind, isExact, isPersonal }: Candidate, calls: Iterable<PastCall>): boolean {
  const prompts = promptsIn(calls);
  return isExact
    ? prompts >= LEAST_FOR_EXACT && sessionsIn(calls) > 1
    : prompts >= Math.max(LEAST_PROMPTS[kind], isPersonal ? 2 : 1);
}

export function isOftenRefused(calls: readonly PastCall[]): boolean {
  const [refusals, all] = [promptsIn(calls.filter(({ isRefused }) => isRefused)), promptsIn(calls)];
  return refusals / all >= (refusals > 1 ? HABIT_OF_REFUSING : 1 / 3);
}

export function firstSafe(wish: Wish, vetting: Vetting): { candidate: Candidate; grant: Grant } | undefined {
  for (const candidate of wish) {
    // A bare `npm ci` gets what the project has chosen. With a wildcard, it could fetch anyone's code.
    const choosesPackages = candidate.effects.includes("installs") && !candidate.isExact;
    const grant = isHarmless(candidate.effects) && !choosesPackages && vetting.grantFor(candidate);
    if (grant) return { candidate, grant };
  }
  return undefined;
}

/** For each thing that stops the prompts, the widest safe rule that enough of them want. The busiest come first. */
export function candidatesFor(
  prompts: readonly Judged[],
  targets: Targets,
  tools: Tools,
  most = Infinity,
): Choice[] {
  const wanting = new Map<string, { wish: Wish; calls: Set<PastCall> }>();
  const support = new Map<string, Set<PastCall>>();
  for (const judged of prompts)
    for (const wish of wishesOf(judged, targets, tools.commands)) {
      remembered(wanting, wish.map(({ rule }) => rule).join(), () => ({ wish, calls: new Set() })).calls.add(
        judged.past,
      );
      for (const { rule } of wish) remembered(support, rule, () => new Set()).add(judged.past);
    }
  const all = [...wanting.values()];
  const worth = new Map<string, boolean>();
  const isWanted = (one: Candidate): boolean =>
    remembered(
      worth,
      one.rule,
      () =>
        isWorthARule(one, support.get(one.rule) ?? []) &&
        (!one.standsForSeveral || all.filter(({ wish }) => wish[0]?.rule === one.rule).length >= SEVERAL),
    );
  const sizeOf = ({ wish: [widest] }: { wish: Wish }): number => support.get(widest?.rule ?? "")?.size ?? 0;
  const found = new Map<string, { candidate: Candidate; grant: Grant; saves: PastCall[] }>();
  for (const { wish, calls } of all.sort((one, other) => sizeOf(other) - sizeOf(one))) {
    if (found.size >= most) break;
    const safe = firstSafe(wish.filter(isWanted), tools.vetting);
    const choice = safe && remembered(found, safe.grant.rule, () => ({ ...safe, saves: [] as PastCall[] }));
    for (const past of calls) choice?.saves.push(past);
  }
  return [...found.values()].map((choice) => {
    const users = new Set(choice.saves.map(({ target }) => target));
    return {
      ...choice,
      spots: spotsFor(
        choice.candidate,
        targets.filter((_, index) => users.has(index)),
        targets,
      ),
    };
  });
}

export function withChoices(targets: Targets, choices: readonly Choice[]): Targets {
  return withItems(
    targets,
    choices.map(({ spots, grant }) => ({ edits: editsAt(spots, grant) })),
  );
}

/** The rules that a call runs by, and of them those that let a risky part of it run. */
function rulesBehind(trace: Trace, past: PastCall, targets: Targets): { all: string[]; risky: string[] } {
  const textsOf = ({ matches }: Pick<Trace, "matches">): string[] =>
    matches.flatMap(({ rule, inactive }) => (rule.list === "allow" && !inactive ? rule.text : []));
  const risky = partsOfCall(targets, past).filter(({ actions }) => actions.some(isRiskyAction));
  const parts = trace.parts.filter(({ range }) =>
    risky.some((part) => part.range.start < range.end && range.start < part.range.end),
  );
  const onParts = parts.flatMap(textsOf);
  return {
    all: [...new Set(textsOf(trace))],
    risky: risky.length === 0 || onParts.length > 0 ? onParts : textsOf(trace),
  };
}

function rulesOf({ grant }: Choice): string[] {
  return [grant.rule, ...grant.asks.flatMap(expandTemplate)];
}

/** Leaves out each rule that would break a test, by itself or through one of its asks. */
function keepingTests(targets: Targets, choices: readonly Choice[]): readonly Choice[] {
  if (!hasTests(targets)) return choices;
  const blamed = new Set(
    withChoices(targets, choices)
      .flatMap(({ policy }, index) => newlyFailing(targets[index]?.policy ?? policy, policy))
      .flatMap(({ trace }) => trace?.matches.map(({ rule }) => rule.text) ?? []),
  );
  return choices.filter((choice) => !rulesOf(choice).some((rule) => blamed.has(rule)));
}

interface Saved extends Judged, ReturnType<typeof rulesBehind> {}

/** The gate tries what the catalogue can spell. Whatever else the history shows to get through costs the rule. */
function withoutUnsafe(choices: readonly Choice[], saved: readonly Saved[]): Choice[] {
  const unsafe = new Set(saved.flatMap(({ risky }) => risky));
  return choices.filter(({ grant }) => !unsafe.has(grant.rule));
}

/** Dropping a rule can leave another with too few prompts, so this goes on until none is dropped. */
function thoseThatPay(
  tried: readonly Choice[],
  saved: readonly Saved[],
  running: readonly Judged[],
): Choice[] {
  const own = new Set(tried.map(({ grant }) => grant.rule));
  const costs = costsOf(tried, running);
  let choices = withoutUnsafe(tried, saved);
  for (let last = Infinity; choices.length < last;) {
    last = choices.length;
    const left = new Set(choices.map(({ grant }) => grant.rule));
    const savedBy = new Map<string, PastCall[]>();
    for (const { past, all } of saved)
      if (all.every((rule) => left.has(rule) || !own.has(rule)))
        for (const rule of all) remembered(savedBy, rule, () => []).push(past);
    choices = choices
      .map((choice) => ({ ...choice, saves: savedBy.get(choice.grant.rule) ?? [] }))
      .filter(
        ({ candidate, grant: { rule }, saves }) =>
          isWorthARule(candidate, saves) && promptsIn(saves) > promptsIn(costs.get(rule) ?? []),
      );
  }
  return choices;
}

/** Whether a call's trace has a rule that was tried and not kept. */
function meetsDropped(tried: readonly Choice[], kept: readonly Choice[]): (judged: Judged) => boolean {
  const dropped = new Set(tried.flatMap(rulesOf));
  for (const rule of kept.flatMap(rulesOf)) dropped.delete(rule);
  return ({ trace }) => trace.matches.some(({ rule }) => dropped.has(rule.text));
}

/** With more rounds than these, a history would have to be made up to need them. */
const MOST_ROUNDS = 4;

/** Goes on until there is nothing more to learn, so that a second plan finds nothing. `more` adds the neighbours. */
export function learn(
  targets: Targets,
  judged: readonly Judged[],
  tools: Tools,
  more: (choices: readonly Choice[], tuned: Targets) => Choice[],
): Learned {
  const choices: Choice[] = [];
  let [tuned, left, running] = [targets, judged.filter(asks), judged.filter(runs)];

  /** Tries the rules together, and adds those that `pick` keeps. */
  function add(
    wanted: readonly Choice[],
    pick: (tried: readonly Choice[], saved: readonly Saved[]) => Choice[],
  ): Choice[] {
    const tried = keepingTests(tuned, wanted);
    if (tried.length === 0) return [];
    const withAll = withChoices(tuned, tried);
    const all = judgeAgain(withAll, left, mayBeHelpedBy(tried));
    const saved = all.filter(runs).map((one) => ({ ...one, ...rulesBehind(one.trace, one.past, tuned) }));
    const kept = pick(tried, saved);
    if (kept.length === 0) return [];
    tuned = kept.length === tried.length ? withAll : withChoices(tuned, kept);
    const [isStale, mayBeStopped] = [meetsDropped(tried, kept), mayBeStoppedBy(kept)];
    const untried = new Set([...left, ...running]);
    const now = judgeAgain(
      tuned,
      [...all, ...running],
      (one) => isStale(one) || (untried.has(one) && mayBeStopped(one)),
    );
    [left, running] = [now.filter(asks), now.filter(runs)];
    choices.push(...kept);
    return kept;
  }

  let refused: Choice[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const all = candidatesFor(left, tuned, tools).filter(({ spots }) => spots.length > 0);
    refused = all.filter(({ saves }) => isOftenRefused(saves));
    const isWelcome = ({ grant }: Choice): boolean => refused.every((one) => one.grant.rule !== grant.rule);
    const learned = add(all.filter(isWelcome), (tried, saved) => thoseThatPay(tried, saved, running));
    if (learned.length === 0) break;
    add(more(learned, tuned).filter(isWelcome), withoutUnsafe);
  }
  return { choices, refused, left };
}
