import { baseName, isAssignment, launchedAt } from "../bash/wrappers";
import type { ParsedRule } from "./rule";
import { words } from "../word-lists";

/** Programs that run any code they are given. The list is unpublished: each entry was found by recording. */
const RUNNERS = words(`
  python pypy node nodejs deno bun tsx ruby perl php lua osascript tclsh expect pwsh powershell cmd
  bash sh zsh fish dash ksh eval exec npx bunx pnpx ssh su sudo doas xargs env nohup timeout nice time command`);

/** npm takes any start of a subcommand that is its alone. The `|` marks the shortest. */
function withAbbreviations(names: string): ReadonlySet<string> {
  return new Set(
    [...words(names)].flatMap((name) => {
      const [shortest = "", rest = ""] = name.split("|");
      return Array.from({ length: rest.length + 1 }, (_, length) => shortest + rest.slice(0, length));
    }),
  );
}

/** Subcommands that run any code too. */
const RUNNER_SUBCOMMANDS = new Map([
  ["npm", withAbbreviations("ru|n-script rum ur|n ex|ec x cr|eate ini|t inn|it exp|lore")],
  ["pnpm", words("run run-script exec dlx create node")],
  ["yarn", words("run exec dlx create node")],
  ["bun", words("run x exec create c repl")],
  ["deno", words("run x task eval repl serve")],
]);

const WRAPPERS = /^(env|nohup|timeout|nice|time|command)$/;

/** Where a subcommand that runs code stands, past any options and choice of workspace. */
function runnerSubcommandAt(program: string, args: readonly string[]): number | undefined {
  const runners = RUNNER_SUBCOMMANDS.get(program);
  for (const [index, arg] of args.entries()) {
    if (runners?.has(arg.replace(/\*$/, ""))) return index;
    const isValue = /^(-[^=]*|workspace)$/.test(args[index - 1] ?? "");
    const isSkipped = isValue || /^(-|(workspaces?|foreach|recursive)$)/.test(arg);
    if (!isSkipped || arg.includes("*")) break;
  }
  return undefined;
}

/** A script, a task or a dotted module names what a runner runs. An option or a wildcard leaves it open. */
function leavesCodeOpen(
  program: string,
  [next = "*", module = ""]: readonly string[],
  hasWildcard: boolean,
): boolean {
  const spellsOutCode = /^-[cem]$/.test(next) && module.length > 1 && !hasWildcard;
  if (spellsOutCode) return false;
  return /^(\*|-|\.\/\*)/.test(next) && !(program === "python" && next === "-m" && /^\w+\.\w/.test(module));
}

function runsAnyCode(pattern: readonly string[]): boolean {
  const [first = "", ...args] = pattern.slice(pattern.findIndex((word) => !isAssignment(word)));
  const [stem = "", ...afterWildcard] = baseName(first).split("*");
  if (first.startsWith("$HOME") && pattern.some((word) => word.includes("*"))) return true;
  if (afterWildcard.length > 0 && [...RUNNERS].some((runner) => runner.startsWith(stem))) return true;
  const program = stem.replace(/\.exe$/, "").replace(/[\d.]+$/, "");
  const wrapped = WRAPPERS.test(program) ? launchedAt([program, ...args], 0) : undefined;
  if (wrapped !== undefined) return runsAnyCode(args.slice(wrapped - 1));

  const hasWildcard = pattern.some((word) => word.includes("*"));
  if (RUNNERS.has(program) && leavesCodeOpen(program, args, hasWildcard)) return true;
  const subcommandAt = runnerSubcommandAt(program, args);
  if (subcommandAt === undefined) return false;
  const [subcommand = "", ...rest] = args.slice(subcommandAt);
  // What follows `npm explore` is a package and then any command. What follows `deno eval` is code.
  if (subcommand.startsWith("exp") || (subcommand === "eval" && hasWildcard)) return true;
  return leavesCodeOpen(program, rest, hasWildcard);
}

/** A program name that the shell could expand, or an unquoted `{…}` before the wildcard. */
function looksExpanded(pattern: string): boolean {
  const [beforeWildcard = "", ...rest] = pattern.replace(/'[^']*'|"[^"]*"/g, "_").split("*");
  return /^\S*[?[\]{]/.test(beforeWildcard) || (rest.length > 0 && /(?<!\{)\}/.test(beforeWildcard));
}

/** Whether auto mode sets this allow rule aside, because it would let arbitrary code past the classifier. */
export function isSuspendedInAuto(rule: ParsedRule, classifyAllShell = false): boolean {
  if (rule.tool === "Agent" || rule.tool === "Monitor") return true;
  if (rule.tool !== "Bash" && rule.tool !== "PowerShell") return false;
  if (classifyAllShell || rule.kind === "tool") return true;
  const pattern = rule.content.replace(/:\*$/, " *").trim();
  return (rule.tool === "Bash" && looksExpanded(pattern)) || runsAnyCode(pattern.split(/\s+/));
}
