import { ANY, covers, globOf, type Glob } from "../../../analysis/patterns/glob";
import type { RuleList } from "../../../trace/trace";
import type { ClaudeContext, Source } from "../context";
import { powerShellPattern } from "../powershell/names";
import { parsePathPattern, type PathPattern } from "../rules/path-pattern";
import type { ParsedRule } from "../rules/rule";

/** A set of calls: the texts that a glob matches, among commands, tool names, hosts or paths. */
export interface Pattern {
  /** Globs are comparable only within one space. */
  readonly space: string;
  readonly glob: Glob;
}

const TOOL_NAMES = "tool names";

/** Tools whose whole-tool rule does all that any of their narrower rules does. A path rule also reaches commands. */
const NARROWABLE_TOOLS = ["Bash", "PowerShell", "WebFetch", "Skill", "Agent"];

/** Every `Bash(name:*)` is also a parameter rule, but only these names are parameters that a call can have. */
export function hasShellParameter({ parameter }: ParsedRule): boolean {
  return /^(timeout|description|run_in_background|dangerouslyDisableSandbox)$/.test(parameter?.name ?? "");
}

function toolPatterns(tool: string): Pattern[] {
  const name = globOf(tool.split("*"));
  const isServer = /^mcp__(?!.*(__|\*))/.test(tool);
  return [
    { space: TOOL_NAMES, glob: isServer ? `${name}__${ANY}` : name },
    ...NARROWABLE_TOOLS.filter((space) => covers(name, space)).map((space) => ({ space, glob: ANY })),
  ];
}

/** A path rule covers what lies under its path too. Its own wildcards are read as literals. */
function pathPatterns(tool: string, { anchor, base, glob }: PathPattern): Pattern[] {
  const name = /^(?:\/?\*\*\/)?([^/]+\/?)$/.exec(glob.toLowerCase())?.[1];
  const paths = name ? [`/${name}`, `/${ANY}/${name}`] : [glob.toLowerCase().replace(/^\/?/, "/")];
  const under = (path: string): Glob[] => (path.endsWith("/") ? [path + ANY] : [path, `${path}/${ANY}`]);
  const globs = /^\/?\*\*$/.test(glob) ? under("/") : paths.flatMap(under);
  return globs.map((one) => ({ space: `${tool} ${anchor} ${base}`, glob: one }));
}

/**
 * What a rule matches. A rule that no glob can express becomes one literal text, so only the same rule is
 * taken to cover it.
 */
export function patternsOf(
  rule: ParsedRule,
  list: RuleList,
  source: Source,
  context: ClaudeContext,
): Pattern[] {
  const { tool, content } = rule;
  const opaque = [{ space: `${tool} as written`, glob: JSON.stringify(content) }];
  if (rule.kind === "dead") return [];
  if (rule.kind === "parameter" || (tool + content).includes(ANY)) return opaque;
  switch (rule.kind) {
    case "tool":
      return toolPatterns(tool);
    case "command": {
      const { alternatives } = tool === "PowerShell" ? powerShellPattern(content) : rule.pattern;
      const commands = alternatives.map((segments) => ({ space: tool, glob: globOf(segments) }));
      return hasShellParameter(rule) ? [...commands, ...opaque] : commands;
    }
    case "path":
      return pathPatterns(tool, parsePathPattern(content, list, source, context));
    case "domain":
      return [{ space: tool, glob: rule.host.toLowerCase().replace(/^\*(?=$|\.[^*]+$)/, ANY) }];
    case "name":
      return [{ space: tool, glob: content }];
  }
}
