import { whyTooBroad } from "../analysis/findings/broad";
import { EDITING_TOOLS } from "../engines/claude/tools";
import { domainRule, spellRule } from "../policy/builder/spell";
import { isWithin } from "../shell/paths";
import { subjectOf, type Call } from "../trace/call";
import type { PartTrace, Trace } from "../trace/trace";
import type { LoggedCall } from "./log";
import { leadingWords } from "./shape";

/** Rules that turn up later than these are each too rare to be worth a suggestion. */
const MAX_WISHES = 20_000;

function fileRule(path: string, cwd: string | undefined): string | undefined {
  const folder = cwd && isWithin(path, cwd) && /^\/([\w-]+)\//.exec(path.slice(cwd.length))?.[1];
  return folder ? spellRule("Edit", `${folder}/**`) : undefined;
}

/** Never a rule for a path outside the project, nor for the whole of a tool that takes a path or a command. */
function toolRule(call: Call, cwd: string | undefined): string | undefined {
  const { tool } = call;
  if (tool === "WebFetch") return domainRule(subjectOf(call));
  if (tool === "Skill") return spellRule(tool, subjectOf(call));
  if (EDITING_TOOLS.has(tool)) return fileRule(subjectOf(call), cwd);
  return tool === "WebSearch" || tool.startsWith("mcp__") ? tool : undefined;
}

/** Not for a program that is fed from elsewhere: an exact `python3 -` would allow any script. */
function exactRule(command: string, { range, operator, seenAs }: PartTrace): string | undefined {
  const isFed = /^\|&?$/.test(operator) || command.slice(range.start, range.end).includes("<");
  return isFed || !seenAs.includes(" ") || /[*\n]/.test(seenAs) ? undefined : spellRule("Bash", seenAs);
}

/** Counts, for each prompt, the one allow rule that looks as if it would have saved it. */
export class WishTally {
  readonly #counts = new Map<string, number>();
  readonly #isBroad = new Map<string, boolean>();

  add({ call, circumstances, count }: LoggedCall, trace: Trace): void {
    if (trace.engine !== "claude" || trace.outcome.rule) return;
    const rule = call.tool === "Bash" ? this.#commandRule(trace) : toolRule(call, circumstances.cwd);
    if (rule !== undefined && (this.#counts.size < MAX_WISHES || this.#counts.has(rule)))
      this.#counts.set(rule, (this.#counts.get(rule) ?? 0) + count);
  }

  ranked(): string[] {
    return [...this.#counts].sort(([, one], [, other]) => other - one).map(([rule]) => rule);
  }

  /** For the one part that asks: its leading words, or its exact text where those would allow too much. */
  #commandRule({ call, outcome, parts }: Trace): string | undefined {
    if (outcome.cause.remedy !== "allow-rule") return undefined;
    const asking = parts.filter(({ outcome }) => outcome.decision !== "allow");
    const [words, ...others] = new Set(asking.map(({ seenAs }) => leadingWords(seenAs)));
    if (!words || others.length > 0 || /[*=]/.test(words)) return undefined;
    const rule = spellRule("Bash", `${words} *`);
    if (this.#isBroad.size < MAX_WISHES && !this.#isBroad.has(rule))
      this.#isBroad.set(rule, whyTooBroad(rule) !== undefined);
    if (!this.#isBroad.get(rule)) return rule;
    return asking[0] && exactRule(subjectOf(call), asking[0]);
  }
}
