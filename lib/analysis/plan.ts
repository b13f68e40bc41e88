// A plan turns a history into changes of settings. This is its data, which goes from a worker to the page as it is.
import type { Effect } from "../effects/effect";
import type { WorstCase } from "../effects/worst-case";
import { adding, type Edit } from "../policy/edit";
import type { Policy } from "../policy/policy";
import type { Place } from "../shell/paths";
import type { Call } from "../trace/call";

export const ROUTES = ["rules", "sandbox", "auto"] as const;
export type Route = (typeof ROUTES)[number];

/** One project's settings. */
export interface Target<P extends Policy = Policy> {
  readonly policy: P;
  /** By source, a name for each file that may be changed. Projects that share a file give it the same name. */
  readonly files: Readonly<Partial<Record<string, string>>>;
}

/** Identical calls of a history. */
export interface PastCall {
  readonly call: Call;
  /** The index of the settings that judge it. */
  readonly target: number;
  /** Calls with the same one share the object. */
  readonly context: Place & { readonly movedTo?: string; readonly mode: string };
  /** For each time that it was made, when its session began. */
  readonly times: readonly number[];
  /** The person said no, or a rule did. */
  readonly isRefused: boolean;
}

export interface FileEdit {
  readonly file: string;
  readonly edit: Edit;
}

/** Something that can be ticked. */
export interface PlanItem {
  /** The same for any history: "git-edits". */
  readonly id: string;
  /** "withheld" is what still asks on purpose, and "setting" what makes the route what it is. */
  readonly kind: "family" | "prune" | "withheld" | "setting";
  readonly title: string;
  /** Its rules or values in brief, as templates. */
  readonly lines: readonly string[];
  /** Templates of the ask rules that keep it safe. */
  readonly asks: readonly string[];
  readonly effects: readonly Effect[];
  readonly worstCase?: WorstCase;
  /** What else the person should know, as a sentence. */
  readonly note?: string;
  /** The prompts of the whole history in which it takes part. A line that needs two items counts for the rarer. */
  readonly prompts: number;
  readonly isTicked: boolean;
  readonly edits: readonly FileEdit[];
}

/** A habit of the agent's that prompts whatever the rules are. */
export interface Habit {
  readonly title: string;
  /** A line for the agent's instructions. */
  readonly advice: string;
  readonly prompts: number;
}

/** A plan without what takes longest to find and is never ticked. */
export interface Outline {
  readonly route: Route;
  /** Why this route cannot be taken. It then has no items. */
  readonly whyNot?: string;
  /** What it costs, each as a sentence. */
  readonly price: readonly string[];
  readonly items: readonly PlanItem[];
}

/** Its items include what it withholds, and the rules that could be narrowed. */
export interface Plan extends Outline {
  readonly habits: readonly Habit[];
}

/** One allow rule of a plan, with what it needs. */
export interface Grant {
  readonly rule: string;
  /** Templates of the ask rules without which it would let something risky run. */
  readonly asks: readonly string[];
  /** Its asks are only those that every rule of its kind brings, against what rules let run together. */
  readonly isSafeAlone: boolean;
  /** The worst of what it lets run beside those asks. It is never risky. */
  readonly worstCase?: WorstCase;
}

/** Learns from some calls, and remembers what it has worked out for the next question. */
export interface Planner {
  plan(route: Route): Plan;
  outline(route: Route): Outline;
  /** The busiest rules that the plan would try, each with its file and a word that its calls hold. It is quick. */
  bestRules(count: number): (Grant & { readonly source: string; readonly program: string })[];
}

/** Makes planners for parts of one history. */
export type PlannerFor = (calls: readonly PastCall[]) => Planner;

/** The edits of these items that land in the target's files. */
export function editsFor({ files }: Target, items: readonly Pick<PlanItem, "edits">[]): Edit[] {
  const own = new Set(Object.values(files));
  return items.flatMap(({ edits }) => edits.flatMap(({ file, edit }) => (own.has(file) ? edit : [])));
}

export function sourcesOf({ edits }: PlanItem): string[] {
  return [...new Set(edits.flatMap(({ edit }) => (edit.kind === "remove" ? edit.rule : edit).source ?? []))];
}

export function editsOfGrant({ rule, asks }: Pick<Grant, "rule" | "asks">, source: string): Edit[] {
  return [
    adding(source, "allow", rule),
    ...asks.map((template): Edit => ({ kind: "add", source, list: "ask", template })),
  ];
}
