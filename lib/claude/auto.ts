import { baseName, isAssignment, launchedAt } from "./bash/wrappers";
import type { ParsedRule } from "./rule";
import { words } from "./words";

/** Programs that run any code they are given. The list is unpublished: each entry was found by recording. */
const RUNNERS = words(`
  python pypy node nodejs deno bun tsx ruby perl php lua osascript tclsh expect pwsh powershell cmd
  bash sh zsh fish dash ksh eval exec npx bunx pnpx ssh su sudo doas xargs env nohup timeout nice time command`);

/** Subcommands that do the same. */
const RUNNER_SUBCOMMANDS = words(`
  npm:run npm:run-script npm:exec npm:x pnpm:run pnpm:exec pnpm:dlx yarn:run yarn:exec yarn:dlx bun:run bun:x deno:run`);

const WRAPPERS = /^(env|nohup|timeout|nice|time|command)$/;

function runsAnyCode(pattern: readonly string[]): boolean {
  const [first = "", ...args] = pattern.slice(pattern.findIndex((word) => !isAssignment(word)));
  const [stem = "", ...afterWildcard] = baseName(first).split("*");
  if (first.startsWith("$HOME") && pattern.some((word) => word.includes("*"))) return true;
  if (afterWildcard.length > 0 && [...RUNNERS].some((runner) => runner.startsWith(stem))) return true;
  const program = stem.replace(/\.exe$/, "").replace(/[\d.]+$/, "");
  const wrapped = WRAPPERS.test(program) ? launchedAt([program, ...args], 0) : undefined;
  if (wrapped !== undefined) return runsAnyCode(args.slice(wrapped - 1));

  const hasSubcommand = RUNNER_SUBCOMMANDS.has(`${program}:${args[0]?.replace(/\*$/, "")}`);
  if (!hasSubcommand && !RUNNERS.has(program)) return false;
  const [next = "*", module = ""] = args.slice(hasSubcommand ? 1 : 0);
  const spellsOutCode =
    /^-[cem]$/.test(next) && module.length > 1 && !pattern.some((word) => word.includes("*"));
  if (spellsOutCode) return false;
  // A script, a task or a dotted module names what runs. An option or a wildcard leaves it open.
  return /^(\*|-|\.\/\*)/.test(next) && !(program === "python" && next === "-m" && /^\w+\.\w/.test(module));
}

/** Whether auto mode sets this allow rule aside, because it would let arbitrary code past the classifier. */
export function isSuspendedInAuto(rule: ParsedRule, classifyAllShell = false): boolean {
  if (rule.tool === "Agent" || rule.tool === "Monitor") return true;
  if (rule.tool !== "Bash" && rule.tool !== "PowerShell") return false;
  return (
    classifyAllShell ||
    rule.kind === "tool" ||
    runsAnyCode(rule.content.replace(/:\*$/, " *").trim().split(/\s+/))
  );
}
