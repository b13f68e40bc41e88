// A history shows some of what a person does. The catalogue says which other commands are just as harmless.
import { EVERYDAY_COMMANDS } from "../../../analysis/examples/everyday";
import { actionsOf, classify } from "../../../effects/classify";
import { RUNS_A_TASK } from "../../../effects/effect";
import type { Setting } from "../../../effects/run-actions";
import { settingOf } from "../../../policy/policy";
import { expandTemplate } from "../../../policy/template";
import { callOf } from "../../../trace/call";
import type { ClaudePolicy } from "../policy";
import { claudeDecider } from "../read-policy";
import type { Candidate, Wish } from "./candidate";
import { temporaryFiles } from "./folders";
import { firstSafe, type Choice, type Tools } from "./learn";
import type { Targets } from "./past";
import { spotIn } from "./placement";

const USUAL_TASKS = ["test", "lint", "build", "typecheck", "check", "format"];

/** Whoever uses one command of a group uses the others. */
const GROUPS = [
  // What agents put around other commands. Most run by themselves, but need a rule on a line that is not plain.
  "{echo,cd,ls,cat,head,tail,wc,grep,rg,find,sort,uniq,cut,tr,sleep,exit,git {status,diff,log,show,rev-parse,rev-list,ls-files,ls-tree,check-ignore,merge-base}}",
  "git {add,commit,switch,checkout -b,fetch,pull,stash}",
  "gh {pr {view,list,status},{release,workflow} {view,list}}",
  "{,uv run ,python -m ,python3 -m ,.venv/bin/,.venv/bin/python -m }pytest",
].map(expandTemplate);

/** These come with `git status`. With a wildcard, each could do more than look. */
const EXACT_LOOKS = expandTemplate("{pwd,git {branch{, --show-current},worktree list}}");

/** `git -C app ` and `pnpm --filter web `: what stands before the subcommand stays. */
function withSameStart(stem: string): string[] {
  const start = /^git -C \S+ /.exec(stem)?.[0];
  return start
    ? ["status", "diff", "log", "show", "add", "commit"].map((subcommand) => start + subcommand)
    : [];
}

/** `npx biome check` for `npx biome lint`: a project's own tool, with its other subcommands. */
function withSameTool(seen: Seen, setting: Setting): string[] {
  const { reading, applied: [first] = [] } =
    classify(callOf(seen.tool, seen.stem), setting)[0]?.runs.at(-1) ?? {};
  const start = seen.stem.slice(0, seen.stem.lastIndexOf(" ") + 1);
  if (!reading?.program.toolOf || first?.length !== 1 || reading.operands.length !== 1) return [];
  return reading.program.uses.flatMap(({ words }) =>
    /^[\w|-]+$/.test(words) ? words.split("|").map((word) => start + word) : [],
  );
}

type Seen = Pick<Candidate, "tool" | "stem" | "effects">;

export function commandsNear(
  { tool, stem, effects }: Seen,
  policy: ClaudePolicy,
  { commands }: Tools,
): Wish[] {
  if (tool !== "Bash") return [];
  const setting = settingOf(policy);
  const exactly = (command: string, mayBeExact = false): Wish =>
    commands.for(tool, command, setting, mayBeExact).filter((one) => one.stem === command);
  const [program, subcommand = ""] = stem.split(" ");
  const runner = stem.slice(0, stem.lastIndexOf(" ") + 1);
  const isTask =
    runner !== "" && actionsOf(callOf(tool, stem), setting).some(({ does }) => does === RUNS_A_TASK);
  const hasSubcommands =
    /^[a-z]/.test(subcommand) && !commands.for(tool, `${program} tsc`, setting, false).length;
  const alike = [
    ...withSameTool({ tool, stem, effects }, setting).map((command) => exactly(command)),
    ...(isTask ? USUAL_TASKS.map((task) => exactly(runner + task, true)) : []),
    ...(isTask && /^(npm|pnpm|yarn) /.test(stem) && runner.includes(" -")
      ? [exactly(`${runner}exec tsc`)]
      : []),
    ...(!isTask && hasSubcommands && /^(reads|builds)$/.test(effects.join())
      ? EVERYDAY_COMMANDS.filter((command) => command.startsWith(`${program} `)).map((command) =>
          commands.for(tool, command, setting, false).slice(0, 1),
        )
      : []),
  ];
  return [
    ...[...GROUPS.filter((group) => group.includes(stem)).flat(), ...withSameStart(stem)].map((command) =>
      exactly(command),
    ),
    ...(stem === "git status" ? EXACT_LOOKS : []).map((command) => exactly(command, true).slice(-1)),
    ...alike.map((wish) => wish.filter((one) => one.effects.join() === effects.join())),
  ];
}

/** Each goes where the rule that suggested it does, unless a rule speaks of it already. */
export function neighboursOf(choices: readonly Choice[], tuned: Targets, tools: Tools): Choice[] {
  const found = new Map<string, Choice>();
  const offer = (wish: Wish, spot: Choice["spots"][number], policy: ClaudePolicy): void => {
    const isSpokenOf = ({ kind, tool, stem }: Candidate): boolean =>
      claudeDecider(policy)(callOf(tool, kind === "command" ? stem : `${stem}/example`)).matches.some(
        // An allow for edits lets the Read tool in too, but not `cat`.
        ({ rule }) => rule.list !== "allow" || rule.text.startsWith(tool),
      );
    const safe = wish.some(isSpokenOf) ? undefined : firstSafe(wish, tools.vetting);
    if (
      safe &&
      !(
        spot.source !== "user" &&
        [...found.values()].some(({ grant, spots }) => grant === safe.grant && spots[0]?.source === "user")
      )
    )
      found.set(`${spot.file} ${safe.grant.rule}`, { ...safe, spots: [spot], saves: [] });
  };
  const isUsers = ({ spots }: Choice): number => Number(spots.some(({ source }) => source === "user"));
  for (const { candidate: seen, spots } of choices.toSorted((one, other) => isUsers(other) - isUsers(one)))
    for (const spot of seen.kind === "command" ? spots : []) {
      const target = tuned.find(({ files }) => files[spot.source] === spot.file);
      if (!target) continue;
      for (const wish of commandsNear(seen, target.policy, tools)) offer(wish, spot, target.policy);
      // Whoever builds sends the output to a temporary file sooner or later.
      if (seen.effects.includes("builds"))
        for (const own of spotIn(target, ["user", "local"]))
          for (const wish of temporaryFiles(target.policy.context)) offer(wish, own, target.policy);
    }
  return [...found.values()];
}
