import { resolvePath } from "../shell/paths";
import { commandLanguageOf, subjectOf, type Call } from "../trace/call";
import type { Range } from "../trace/trace";
import { locateSegments } from "../trace/wildcard";
import { bashParts, type PartActions } from "./bash-parts";
import { withoutDrive } from "./drives";
import { EFFECTS, effectsIn, isRiskyAction, RISKY_EFFECTS, type Action, type Effect } from "./effect";
import { powerShellParts } from "./powershell-parts";
import { notKnown, type Setting } from "./run-actions";
import { MAY_SHOW_SECRET, maybeSecretFile } from "./sensitive";
import { riskOfTouching, type Touch } from "./touched";

const FILE_TOOLS = new Map<string, Touch["access"]>([
  ...["Read", "Grep", "LSP"].map((tool) => [tool, "read"] as const),
  ...["Edit", "MultiEdit", "Write", "NotebookEdit"].map((tool) => [tool, "edit"] as const),
]);

const READING_TOOLS = new Map([
  ["Glob", "find files"],
  ["WebFetch", "read from the network"],
  ["WebSearch", "search the web"],
  ["TodoWrite", "keep its own notes"],
  ["ToolSearch", "look up its own tools"],
]);

function toolActions(call: Call, setting: Setting): Pick<PartActions, "actions" | "touches"> {
  const access = FILE_TOOLS.get(call.tool);
  if (access) {
    const touch = {
      access,
      path: resolvePath(withoutDrive(subjectOf(call)), setting),
      isKnown: true,
      descends: call.tool === "Grep",
    };
    const usual: Action =
      access === "read"
        ? { effects: ["reads"], does: "read a file" }
        : { effects: ["edits"], does: "change a file" };
    const doubt =
      access === "read" && maybeSecretFile(touch.path, setting) ? notKnown(MAY_SHOW_SECRET) : undefined;
    return { actions: [riskOfTouching(touch, setting) ?? doubt ?? usual], touches: [touch] };
  }
  const reading = READING_TOOLS.get(call.tool);
  const own = Object.entries(setting.programs ?? {})
    .filter(([name]) => locateSegments(name.split("*"), call.tool))
    .map(([own, effects]): Action => ({ effects, does: `use ${call.tool}`, own }));
  const usual: Action = reading
    ? { effects: ["reads"], does: reading }
    : notKnown("use a tool that whyask does not know");
  return { actions: own.length > 0 ? own : [usual], touches: [] };
}

/** A search meets the same stock calls again for each rule that it tries. */
const lastClassified = new WeakMap<Call, Setting & { readonly parts: PartActions[] }>();

/** What a call does: each command of a line by itself, and any other call as one part. */
export function classify(call: Call, { home, cwd, programs }: Setting): PartActions[] {
  const last = lastClassified.get(call);
  if (last?.home === home && last.cwd === cwd && last.programs === programs) return last.parts;
  const parts = classifyAfresh(call, { home, cwd, programs });
  lastClassified.set(call, { home, cwd, programs, parts });
  return parts;
}

/** The same, for a caller that keeps thousands of calls and would otherwise keep their parts too. */
export function classifyAfresh(call: Call, given: Setting): PartActions[] {
  const setting = { ...given, cwd: withoutDrive(given.cwd), home: withoutDrive(given.home) };
  const [language, subject] = [commandLanguageOf(call.tool), subjectOf(call)];
  if (language) return (language === "bash" ? bashParts : powerShellParts)(subject, setting);
  return [{ range: { start: 0, end: subject.length }, runs: [], ...toolActions(call, setting) }];
}

export function actionsOf(call: Call, setting: Setting): Action[] {
  return classify(call, setting).flatMap(({ actions }) => actions);
}

export function effectsOf(call: Call, setting: Setting): Effect[] {
  return effectsIn(actionsOf(call, setting));
}

/** Risks first, the worst of them leading, then what is not known, then what changes the most. */
const BY_WEIGHT: readonly Effect[] = [...RISKY_EFFECTS, "unknown", ...EFFECTS.toReversed()];

export function weightOf({ effects }: Action): number {
  return -Math.min(...effects.map((effect) => BY_WEIGHT.indexOf(effect)));
}

/** The action that says most about a command. */
export function worstOf(actions: readonly Action[]): Action | undefined {
  return actions.toSorted((one, other) => weightOf(other) - weightOf(one))[0];
}

/** What some stretch of a call does, in a few words. */
export interface Summary {
  readonly effects: readonly Effect[];
  readonly does: string;
  readonly isRisky: boolean;
}

/** For a trace's part, whose range may begin elsewhere than ours: the innermost of ours that ends with it or holds it. */
export function summarise(parts: readonly PartActions[], range?: Range): Summary {
  const own =
    range &&
    parts.findLast(
      (part) => part.range.start < range.end && range.start < part.range.end && part.range.end >= range.end,
    );
  const actions = (own ? [own] : range ? [] : parts).flatMap((part) => part.actions);
  const worst = worstOf(actions) ?? { effects: ["reads"], does: "test a condition" };
  return { effects: effectsIn([worst, ...actions]), does: worst.does, isRisky: isRiskyAction(worst) };
}
