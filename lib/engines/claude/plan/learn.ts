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
  judgeAll,
  newlyFailing,
  partsOfCall,
  promptsIn,
  sessionsIn,
  withItems,
  type Judged,
  type Targets,
} from "./past";
import { editsAt, spotsFor, type Spot } from "./placement";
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

/** By rule, the calls that ran before and now prompt because of an ask that only this rule needs. */
function costsOf(choices: readonly Choice[], judged: readonly Judged[]): Map<string, PastCall[]> {
  const owners = new Map<string, string[]>();
  for (const { grant } of choices)
    for (const ask of grant.asks.flatMap(expandTemplate)) remembered(owners, ask, () => []).push(grant.rule);
  const costs = new Map<string, PastCall[]>();
  for (const { past, trace } of judged.filter(asks)) {
    const [owner, ...others] = owners.get(trace.outcome.rule?.text ?? "") ?? [];
    if (owner !== undefined && others.length === 0) remembered(costs, owner, () => []).push(past);
  }
  return costs;
}

/** Leaves out each rule that would break a test, by itself or through one of its asks. */
function keepingTests(targets: Targets, choices: readonly Choice[]): Choice[] {
  const blamed = new Set(
    withChoices(targets, choices)
      .flatMap(({ policy }, index) => newlyFailing(targets[index]?.policy ?? policy, policy))
      .flatMap(({ trace }) => trace?.matches.map(({ rule }) => rule.text) ?? []),
  );
  return choices.filter(
    ({ grant }) => ![grant.rule, ...grant.asks.flatMap(expandTemplate)].some((rule) => blamed.has(rule)),
  );
}

function learnOnce(targets: Targets, judged: readonly Judged[], tools: Tools): Learned {
  const prompts = judged.filter(asks);
  const all = candidatesFor(prompts, targets, tools).filter(({ spots }) => spots.length > 0);
  const refused = all.filter(({ saves }) => isOftenRefused(saves));
  let choices = keepingTests(
    targets,
    all.filter((choice) => !refused.includes(choice)),
  );
  if (choices.length === 0) return { choices, refused };

  const tried = withChoices(targets, choices);
  const own = new Set(choices.map(({ grant }) => grant.rule));
  const saved = judgeAll(
    tried,
    prompts.map(({ past }) => past),
  )
    .filter(({ trace }) => trace.outcome.decision === "allow")
    .map(({ past, trace }) => ({ past, ...rulesBehind(trace, past, targets) }));
  // The gate tries what the catalogue can spell. Whatever else the history shows to get through costs the rule.
  const unsafe = new Set(saved.flatMap(({ risky }) => risky));
  const running = judged.flatMap(({ past, trace }) =>
    trace.outcome.decision === "allow" && trace.parts.length > 0 ? past : [],
  );
  const costs = costsOf(choices, judgeAll(tried, running));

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
          !unsafe.has(rule) &&
          isWorthARule(candidate, saves) &&
          promptsIn(saves) > promptsIn(costs.get(rule) ?? []),
      );
  }
  return { choices, refused };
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
  let [tuned, left, refused] = [targets, judged, [] as readonly Choice[]];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const learned = learnOnce(tuned, left, tools);
    refused = learned.refused;
    if (learned.choices.length === 0) break;
    tuned = withChoices(tuned, learned.choices);
    const near = more(learned.choices, tuned).filter(({ grant }) =>
      refused.every((one) => one.grant.rule !== grant.rule),
    );
    const neighbours = keepingTests(tuned, near);
    tuned = withChoices(tuned, neighbours);
    choices.push(...learned.choices, ...neighbours);
    // New asks can make a command prompt that ran before.
    const mayDiffer = (one: Judged): boolean => asks(one) || one.trace.parts.length > 0;
    left = [
      ...left.filter((one) => !mayDiffer(one)),
      ...judgeAll(
        tuned,
        left.flatMap((one) => (mayDiffer(one) ? one.past : [])),
      ),
    ];
  }
  return { choices, refused };
}
