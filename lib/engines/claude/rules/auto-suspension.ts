import { baseName, isAssignment, launchedAt } from "../bash/wrappers";
import type { ParsedRule } from "./rule";
import { words } from "../word-lists";

/** Programs that run any code they are given. The list is unpublished: each entry was found by recording. */
const RUNNERS = words(`
  python pypy node nodejs deno bun tsx ruby perl php lua osascript tclsh expect pwsh powershell cmd
  bash sh zsh fish dash ksh eval exec npx bunx pnpx ssh su sudo doas xargs env nohup timeout nice time command`);

/** Other coding agents. Every rule for one is suspended, even `claude --version`. */
const AGENTS = words("claude copilot codex gemini opencode aider cursor-agent amp cline qwen droid");

/** npm accepts a shortened subcommand. The `|` marks the shortest form: `ex|ec` is `ex`, `exe` and `exec`. */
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

/** Runners that are judged by the command behind them: `timeout 5 make *` stays, and `timeout 5 node *` does not. */
const WRAPPERS = words("env nohup timeout nice time command");

/** Words that choose packages before the subcommand, as in `yarn workspaces foreach run`. */
const WORKSPACE_WORDS = words("workspace workspaces foreach recursive");

/** Options that are followed by the code itself or by a module's name, as in `python -c`. */
const CODE_OPTIONS = words("-c -e -m");

/** `--filter` and `workspace` are followed by a name. `--filter=web` is not. */
const TAKES_NEXT_WORD = /^(-[^=]*|workspace)$/;
const WILDCARD_OR_OPTION = /^(\*|-|\.\/\*)/;
/** `src/a*`, unlike `src/*` and `src/a.py*`. */
const UNFINISHED_NAME = /(^|\/)[^/.*]+\*$/;
const DOTTED_MODULE = /^\w+\.\w/;
const WINDOWS_EXTENSION = /\.exe$/;
/** The `3.12` of `python3.12`. */
const FINAL_VERSION = /[\d.]+$/;
const FINAL_WILDCARD = /\*$/;
const FINAL_COLON_WILDCARD = /:\*$/;
const QUOTED_TEXT = /'[^']*'|"[^"]*"/g;
const GLOB_OR_BRACE_IN_PROGRAM = /^\S*[?[\]{]/;
/** The `}` of `{a,b}`, but not of the `{}` that `find` takes. */
const END_OF_BRACE_LIST = /(?<!\{)\}/;
const BLANKS = /\s+/;

/** Where a subcommand that runs code stands, past any options and choice of workspace. */
function runnerSubcommandAt(program: string, args: readonly string[]): number | undefined {
  const runners = RUNNER_SUBCOMMANDS.get(program);
  for (const [index, arg] of args.entries()) {
    if (runners?.has(arg.replace(FINAL_WILDCARD, ""))) return index;
    const isValue = TAKES_NEXT_WORD.test(args[index - 1] ?? "");
    const isSkipped = isValue || arg.startsWith("-") || WORKSPACE_WORDS.has(arg);
    if (!isSkipped || arg.includes("*")) break;
  }
  return undefined;
}

/**
 * Whether a runner's arguments leave the choice of code to the agent. `node *` and `node --inspect *` do.
 * `node build.js *`, `python -m http.server *` and the exact `python -c 'print(1)'` name what runs.
 */
function leavesCodeOpen(
  program: string,
  [next = "*", module = ""]: readonly string[],
  hasWildcard: boolean,
): boolean {
  const spellsOutCode = CODE_OPTIONS.has(next) && module.length > 1 && !hasWildcard;
  const namesModule = program === "python" && next === "-m" && DOTTED_MODULE.test(module);
  if (program === "python" && UNFINISHED_NAME.test(next)) return true;
  return WILDCARD_OR_OPTION.test(next) && !spellsOutCode && !namesModule;
}

function runsAnyCode(pattern: readonly string[]): boolean {
  const [first = "", ...args] = pattern.slice(pattern.findIndex((word) => !isAssignment(word)));
  const [stem = "", ...afterWildcard] = baseName(first).split("*");
  const hasWildcard = pattern.some((word) => word.includes("*"));
  if (first.startsWith("$HOME") && hasWildcard) return true;
  // `py*` could be `python`.
  if (afterWildcard.length > 0 && [...RUNNERS].some((runner) => runner.startsWith(stem))) return true;
  const program = stem.replace(WINDOWS_EXTENSION, "").replace(FINAL_VERSION, "");
  const wrapped = WRAPPERS.has(program) ? launchedAt([program, ...args], 0) : undefined;
  if (wrapped !== undefined) return runsAnyCode(args.slice(wrapped - 1));

  if (AGENTS.has(program)) return true;
  if (RUNNERS.has(program) && leavesCodeOpen(program, args, hasWildcard)) return true;
  const subcommandAt = runnerSubcommandAt(program, args);
  if (subcommandAt === undefined) return false;
  const [subcommand = "", ...rest] = args.slice(subcommandAt);
  // What follows `npm explore` is a package and then any command. What follows `deno eval` is code.
  if (subcommand.startsWith("exp") || (subcommand === "eval" && hasWildcard)) return true;
  return leavesCodeOpen(program, rest, hasWildcard);
}

/** Oddity "auto-suspends-braces": the pattern looks as if the shell could expand it, as `pytho? *` and `git {add,push} *` do. */
function looksExpanded(pattern: string): boolean {
  const [beforeWildcard = "", ...rest] = pattern.replace(QUOTED_TEXT, "_").split("*");
  return (
    GLOB_OR_BRACE_IN_PROGRAM.test(beforeWildcard) ||
    (rest.length > 0 && END_OF_BRACE_LIST.test(beforeWildcard))
  );
}

const TOO_BROAD = "auto mode suspends it as too broad";

/** Why auto mode sets this allow rule aside, if it does. Most would let arbitrary code past the classifier. */
export function whySuspendedInAuto(rule: ParsedRule, classifyAllShell = false): string | undefined {
  if (rule.tool === "Agent" || rule.tool === "Monitor") return TOO_BROAD;
  if (rule.tool !== "Bash" && rule.tool !== "PowerShell") return undefined;
  if (classifyAllShell) return "auto mode suspends every allow rule for the shell under `classifyAllShell`";
  if (rule.kind === "tool") return TOO_BROAD;
  const pattern = rule.content.replace(FINAL_COLON_WILDCARD, " *").trim();
  if (runsAnyCode(pattern.split(BLANKS))) return TOO_BROAD;
  return rule.tool === "Bash" && looksExpanded(pattern)
    ? "auto mode suspends a rule that has `{…}`, `[` or `?` where the shell could expand it"
    : undefined;
}

export function isSuspendedInAuto(rule: ParsedRule): boolean {
  return whySuspendedInAuto(rule) !== undefined;
}

const BASH_RULE_WITH_SHELL_SYNTAX = /^Bash\(.*([\n\\`$;&|<>[{]|[^ :]\*)/s;

/** Auto mode also suspends some rules that hold shell syntax, such as `Bash(tool "$(date)")`. Which ones is not known. */
export function mayBeSuspended(ruleText: string): boolean {
  return BASH_RULE_WITH_SHELL_SYNTAX.test(ruleText);
}
