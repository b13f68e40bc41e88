import { classify } from "../../effects/classify";
import { isRiskyAction } from "../../effects/effect";
import type { Setting } from "../../effects/run-actions";
import type { Edit } from "../../policy/edit";
import { settingOf, type Policy } from "../../policy/policy";
import { bashCall, commandLanguageOf, subjectOf, type Call } from "../../trace/call";
import { InputError } from "../../trace/input-error";
import { remembered } from "../../trace/remembered";
import type { Analyser } from "../analyser";
import { EVERYDAY_COMMANDS } from "../examples/everyday";
import { ANY } from "../patterns/glob";
import { chooseGuards, type Leak } from "./choose";
import { stockSpellings, type Concern } from "./concern";
import { commandBehind, guardCovers, guardsFor, wrapperOf, type Guard } from "./guards";

export interface Closing {
  readonly concern: Concern;
  readonly list: "ask" | "deny";
  /** The calls that still get through under this policy. */
  leaksIn(policy: Policy): readonly Call[];
  /** Calls that no new rule may match. */
  readonly keep?: readonly Call[];
  /** The file that gets the rules. */
  readonly source?: string;
}

export interface Closed {
  readonly edits: readonly Edit[];
  readonly guards: readonly Guard[];
  /** What no rule could stop. */
  readonly left: readonly Call[];
}

const byProgram = new Map<string, Call[]>();
const programOf = (call: Call): string => subjectOf(call).split(" ", 1)[0] ?? "";

/** Everyday calls of these programs that are no part of the concern. */
export function bystandersOf(programs: ReadonlySet<string>, concern: Concern, setting: Setting): Call[] {
  if (byProgram.size === 0)
    for (const call of [
      ...EVERYDAY_COMMANDS.map(bashCall),
      ...stockSpellings().flatMap(({ call, use, isPlainest }) =>
        isPlainest || !isRiskyAction(use) ? call : [],
      ),
    ])
      remembered(byProgram, programOf(call), () => []).push(call);
  return [...programs]
    .flatMap((program) => byProgram.get(program) ?? [])
    .filter((call) => !concern.isMet(classify(call, setting)));
}

/** For a call that no finer rule fits: its whole program, or its very path. A person's own entry names itself. */
function lastResort(call: Call, own: string | undefined): Guard {
  if (commandLanguageOf(call.tool))
    return { tool: call.tool, glob: `${own?.replaceAll("*", ANY) ?? programOf(call)} ${ANY}` };
  if (own !== undefined) return { tool: own, glob: "" };
  return { tool: ["Read", "Grep"].includes(call.tool) ? "Read" : "Edit", glob: subjectOf(call) };
}

function leakOf(
  whole: Call,
  concern: Concern,
  setting: Setting,
  keep: readonly Call[],
): Leak & { readonly isWrapped: boolean } {
  const parts = classify(whole, setting);
  const offences = concern.offences(parts);
  const [first] = offences;
  const call = commandBehind(whole, first);
  const wrapper = first ? wrapperOf(call, first) : "";
  const wholeWrapper = { tool: call.tool, glob: wrapper + ANY };
  // Where `uv run pytest` has to run, only its risky options can be stopped.
  const isWrapperKept = keep.some((kept) => guardCovers(wholeWrapper, kept, setting));
  const guards =
    wrapper !== "" && concern.isWide && !isWrapperKept
      ? [wholeWrapper]
      : offences.flatMap((offence) => guardsFor(call, offence, concern.isWide));
  const fitting = guards.filter((guard) => guardCovers(guard, call, setting));
  const own = parts.flatMap(({ actions }) => actions).find((action) => action.own !== undefined)?.own;
  return { call, guards: fitting.length > 0 ? fitting : [lastResort(call, own)], isWrapped: wrapper !== "" };
}

/** Ask rules see through most wrappers, so those are looked at only once the plain commands are stopped. */
const MAX_ROUNDS = 3;

/** The few ask or deny rules that stop the leaks, confirmed by deciding again with them. */
export function close(
  analyser: Analyser,
  policy: Policy,
  { concern, list, leaksIn, keep = [], source }: Closing,
): Closed {
  const setting = settingOf(policy);
  let closed: Closed = { edits: [], guards: [], left: leaksIn(policy) };
  for (let round = 0; round < MAX_ROUNDS && closed.left.length > 0; round++) {
    const all = closed.left.map((call) => leakOf(call, concern, setting, keep));
    const leaks =
      round === 0 && all.some((leak) => !leak.isWrapped) ? all.filter((leak) => !leak.isWrapped) : all;
    const harmless = bystandersOf(new Set(leaks.map(({ call }) => programOf(call))), concern, setting);
    const isNew = (guard: Guard): boolean =>
      !closed.guards.some(({ tool, glob }) => tool === guard.tool && glob === guard.glob);
    const added = chooseGuards(leaks, harmless, keep, setting).filter(isNew);
    const guards = [...closed.guards, ...added];
    const edits = added.length > 0 ? (analyser.guardEdits?.(policy, guards, list, source) ?? []) : [];
    if (edits.length === 0) break;
    try {
      closed = { edits, guards, left: leaksIn(analyser.applyEdits(policy, edits)) };
    } catch (error) {
      // Rules that pass a limit, or go into a broken file, close nothing.
      if (error instanceof InputError) break;
      throw error;
    }
  }
  return closed;
}
