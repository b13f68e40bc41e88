import type { Part } from "../../../shell/powershell/syntax";
import { remembered } from "../../../trace/remembered";
import type { Match } from "../../../trace/trace";
import type { CompiledClaude, Rule } from "../compiled";
import { checkOfCommandRule, matchOf } from "../rules/call-rules";
import {
  collapseBlanks,
  matchesCommand,
  parseCommandPattern,
  type CommandPattern,
} from "../rules/command-pattern";
import { words } from "../word-lists";
import { canonicalCommand, canonicalName, firstWordOf, mayAllowName, powerShellPattern } from "./names";

interface PowerShellRule {
  readonly rule: Rule;
  readonly firstWord: string;
  readonly asWritten: CommandPattern;
  readonly canonical: CommandPattern;
}

const MODULE = /^[\w.]+\\(?=[\w-]+$)/;
const GIT_VALUED_OPTIONS = words("-c --git-dir --work-tree --namespace --config-env");

const rulesByPolicy = new WeakMap<CompiledClaude, readonly PowerShellRule[]>();

function rulesOf(compiled: CompiledClaude): readonly PowerShellRule[] {
  return remembered(rulesByPolicy, compiled, () =>
    compiled.callRules.flatMap((rule) => {
      const { kind, tool, content } = rule.parsed;
      if (kind !== "command" || tool !== "PowerShell") return [];
      const lowered = content.toLowerCase();
      const firstWord = firstWordOf(content);
      return {
        rule,
        firstWord,
        asWritten: parseCommandPattern(lowered),
        canonical: powerShellPattern(content),
      };
    }),
  );
}

function matchTexts(
  compiled: CompiledClaude,
  textsFor: (rule: PowerShellRule) => readonly string[],
): Match[] {
  return rulesOf(compiled).flatMap((each) => {
    const { rule, asWritten, canonical } = each;
    const isMatch = textsFor(each).some((text) => {
      const resolved = canonicalCommand(text);
      return matchesCommand(canonical, resolved) || matchesCommand(asWritten, text.toLowerCase());
    });
    return isMatch ? matchOf(rule, checkOfCommandRule(rule.ref.list, asWritten.tier)) : [];
  });
}

/** The name that deny rules and built-in checks go by. */
export function nameOf({ name }: Part): string {
  return canonicalName(name.value.replace(MODULE, ""));
}

/** The arguments after git's own options, so `push` for `-C app push`. */
export function afterGitOptions(args: readonly string[]): readonly string[] {
  let at = 0;
  while (args[at]?.startsWith("-")) at += GIT_VALUED_OPTIONS.has(args[at]?.toLowerCase() ?? "") ? 2 : 1;
  return args.slice(at);
}

/** What the program is handed for each argument. */
export function valuesOf({ args }: Part): string[] {
  return args.map(({ kind, text, value }) => (kind === "parameter" ? text : value));
}

/** Deny and ask rules see through quotes, escapes, `&` and git's own options. An allow rule sees only the text. */
export function matchPart(compiled: CompiledClaude, part: Part): Match[] {
  const [name, args] = [nameOf(part), valuesOf(part)];
  const plain = [args, ...(name === "git" ? [afterGitOptions(args)] : [])].map((rest) =>
    [name, ...rest].join(" "),
  );
  const written = part.name.value.toLowerCase();
  return matchTexts(compiled, ({ rule, firstWord }) => {
    if (rule.ref.list !== "allow") return [part.text, ...plain];
    return mayAllowName(firstWord, written) ? [part.text] : [];
  });
}

/** Of the allow rules, only an exact one is tried on the whole line. */
export function matchLine(compiled: CompiledClaude, line: string): Match[] {
  return matchTexts(compiled, ({ rule, asWritten }) =>
    rule.ref.list === "allow" && asWritten.tier !== "exact" ? [] : [line.trim()],
  );
}

const BETWEEN_COMMANDS = /[;|\r\n{}()&]+/;
const BEFORE_A_COMMAND = /^\s*(\$[\w:]+\s*[-+*/%]?=\s*)*(\.\s+)?/;

/** Text that does not parse is cut at every separator, even in quotes, for the deny and ask rules. */
export function roughCommands(line: string): string[] {
  return line
    .split(BETWEEN_COMMANDS)
    .map((piece) => collapseBlanks(piece.replace(BEFORE_A_COMMAND, "").trim()));
}
