import type { FileEdit, PastCall, PlanItem } from "../../../analysis/plan";
import { weightOf } from "../../../effects/classify";
import { effectsIn } from "../../../effects/effect";
import { worstAmong, type WorstCase } from "../../../effects/worst-case";
import { quoteTemplate } from "../../../policy/template";
import { remembered } from "../../../trace/remembered";
import type { Choice } from "./learn";
import { promptsIn } from "./past";
import type { Spot } from "./placement";

interface Kind {
  readonly id: string;
  readonly title: string;
  readonly note?: string;
  holds(candidate: Choice["candidate"]): boolean;
}

/** A rule belongs to the first that holds it. */
const KINDS: readonly Kind[] = [
  { id: "project-files", title: "Edit the project's files", holds: ({ kind }) => kind === "inside" },
  {
    id: "temporary-files",
    title: "Use temporary files",
    holds: ({ kind, isPersonal }) => kind === "outside" && !isPersonal,
  },
  { id: "other-folders", title: "Read folders outside the project", holds: ({ kind }) => kind === "outside" },
  { id: "web", title: "Look things up on the web", holds: ({ kind }) => kind === "web" },
  {
    id: "tools",
    title: "Use the tools that you have marked as harmless",
    holds: ({ kind }) => kind === "tool",
  },
  {
    id: "dependencies",
    title: "Install the project's own dependencies",
    holds: ({ effects }) => effects.includes("installs"),
  },
  {
    id: "builds",
    title: "Run tests, linters and builds",
    note: "These run the project's code, which the agent can edit. Only the sandbox confines that.",
    holds: ({ effects }) => effects.includes("builds"),
  },
  {
    id: "github",
    title: "Look at pull requests, issues and runs",
    holds: ({ stem, effects }) => stem.startsWith("gh ") && effects.join() === "reads",
  },
  {
    id: "reads",
    title: "Look at files and the repository, on any line",
    holds: ({ effects }) => effects.join() === "reads",
  },
  {
    id: "git",
    title: "Stage, commit, fetch and switch branches",
    holds: ({ stem }) => /^(git|gh) /.test(stem),
  },
  { id: "edits", title: "Format, make and move files", holds: () => true },
];

/** Well within the limits on a template. */
const MOST_IN_A_TEMPLATE = 40;

/** `Bash(git {add,commit} *)`: rules that differ only in their last word share the rest. */
export function templatesOf(choices: readonly Pick<Choice, "candidate">[]): string[] {
  const groups = new Map<string, Set<string>>();
  for (const { rule, stem, kind } of choices.map(({ candidate }) => candidate)) {
    const word = kind === "command" ? stem.slice(stem.lastIndexOf(" ") + 1) : stem.replace(/^[~/]+/, "");
    const at = rule.lastIndexOf(word);
    const around =
      at < 0 || at < rule.indexOf("(") || !rule.includes("(")
        ? ["", "", rule]
        : [rule.slice(0, at), rule.slice(at + word.length), word];
    remembered(groups, JSON.stringify(around.slice(0, 2)), () => new Set()).add(around[2] ?? "");
  }
  return [...groups].flatMap(([around, all]) => {
    const [before = "", after = ""] = (JSON.parse(around) as string[]).map(quoteTemplate);
    const words = [...all].map(quoteTemplate);
    return Array.from({ length: Math.ceil(words.length / MOST_IN_A_TEMPLATE) }, (_, index) => {
      const some = words.slice(index * MOST_IN_A_TEMPLATE, (index + 1) * MOST_IN_A_TEMPLATE);
      return before + (some.length > 1 ? `{${some.join()}}` : some.join()) + after;
    });
  });
}

export function asksOf(choices: readonly Choice[]): string[] {
  return [...new Set(choices.flatMap(({ grant }) => grant.asks))];
}

/** An ask goes in the same file as its allow, or one could be used without the other. */
export function editsOfChoices(choices: readonly Choice[]): FileEdit[] {
  const bySpot = new Map<string, { spot: Spot; here: Choice[] }>();
  for (const choice of choices)
    for (const spot of choice.spots)
      remembered(bySpot, spot.file, () => ({ spot, here: [] })).here.push(choice);
  return [...bySpot.values()].flatMap(({ spot: { file, source }, here }) =>
    (["allow", "ask"] as const).flatMap((list) =>
      (list === "allow" ? templatesOf(here) : asksOf(here)).map((template): FileEdit => ({
        file,
        edit: { kind: "add", source, list, template },
      })),
    ),
  );
}

const weigh = ({ effects }: WorstCase): number => weightOf({ effects, does: "" });

/** `biome check` only looks, but its rule lets `biome check --write` run too. */
function withEdits(choice: Choice): Choice {
  const { candidate, grant } = choice;
  const alsoEdits = candidate.effects.join() === "reads" && grant.worstCase?.effects.includes("edits");
  return alsoEdits ? { ...choice, candidate: { ...candidate, effects: ["edits"] } } : choice;
}

/** The chosen rules as a few families, the one that saves most first. */
export function familiesOf(choices: readonly Choice[]): PlanItem[] {
  const byKind = new Map<Kind, Choice[]>();
  for (const choice of choices.map(withEdits))
    remembered(byKind, KINDS.find(({ holds }) => holds(choice.candidate)) as Kind, () => []).push(choice);
  const counted = new Set<PastCall>();
  // `npm test | tail` is the build's saving, and not that of `tail`.
  const readsLast = [...byKind].sort(
    ([one], [other]) => Number(one.id === "reads") - Number(other.id === "reads"),
  );
  return readsLast
    .map(([{ id, title, note }, members]): PlanItem => {
      const saves = [...new Set(members.flatMap(({ saves }) => saves))].filter((past) => !counted.has(past));
      for (const past of saves) counted.add(past);
      return {
        id,
        kind: "family",
        title,
        note,
        lines: templatesOf(members.toSorted((one, other) => promptsIn(other.saves) - promptsIn(one.saves))),
        asks: asksOf(members),
        effects: effectsIn(members.map(({ candidate: { effects } }) => ({ effects, does: "" }))),
        worstCase: worstAmong(
          members
            .flatMap(({ grant }) => grant.worstCase ?? [])
            .sort((one, other) => weigh(other) - weigh(one)),
        ),
        prompts: promptsIn(saves),
        isTicked: true,
        edits: editsOfChoices(members),
      };
    })
    .sort((one, other) => other.prompts - one.prompts);
}
