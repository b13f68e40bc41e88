import { sentence, type Sentence } from "../../../trace/sentence";
import type { CommandPattern } from "../rules/command-pattern";
import { parsePathPattern, type PathPattern } from "../rules/path-pattern";
import { parseRule, whyDead, type ParsedRule } from "../rules/rule";
import type { RulePlace } from "./try-rule";

const VERBS = { allow: "Allows ", ask: "Asks before ", deny: "Denies " };

function describeCommand({ tier, alternatives }: CommandPattern): Sentence {
  const [[first = "", ...rest] = []] = alternatives;
  if (tier === "exact") return sentence("exactly the command {}, with no other arguments", first);
  if (rest.length === 0) return sentence("{}, alone or with any arguments", first);
  const last = rest.pop() ?? "";
  const clauses = [
    ...(first === "" ? [] : [sentence("begins with {}", first)]),
    ...rest.filter((text) => text !== "").map((text) => sentence("holds {}", text)),
    ...(last === "" ? [] : [sentence("ends with {}", last)]),
  ];
  return [
    "any command",
    ...clauses.flatMap((clause, index) => [index === 0 ? " that " : ", then ", ...clause]),
  ];
}

/** The pattern from the root of the disk. A bare name matches at any depth. */
function absolutePattern({ base, glob }: PathPattern): string {
  const below = /\/./.test(glob) ? glob.replace(/^\//, "") : `**/${glob}`.replace("**/**", "**");
  return `${base === "/" ? "" : base}/${below}`;
}

function describePath(tool: string, pattern: PathPattern): Sentence {
  const path = absolutePattern(pattern);
  const what = /[*?[]/.test(path)
    ? "paths that match {}, and anything below them"
    : "{}, and anything below it";
  return sentence(`${tool === "Read" ? "reading" : "editing"} ${what}`, path);
}

function describeHost(host: string): Sentence {
  if (host === "*") return ["fetching from any host"];
  if (host.startsWith("*."))
    return sentence("fetching from subdomains of {}, but not from that host itself", host.slice(2));
  return sentence(
    host.includes("*")
      ? "fetching from hosts that match {}"
      : "fetching from {}, but not from its subdomains",
    host,
  );
}

function describeTool(tool: string): Sentence {
  const server = /^mcp__((?:(?!__|\*).)+)(?:__\*)?$/.exec(tool)?.[1];
  if (server) return sentence("every tool of the MCP server {}", server);
  if (tool === "Bash") return ["every shell command"];
  return sentence(tool.includes("*") ? "every tool whose name matches {}" : "every use of the tool {}", tool);
}

function describeSubject(rule: ParsedRule, { list, source, context }: RulePlace): Sentence {
  const { tool, content, parameter } = rule;
  // `Bash(timeout:*)` can be read both ways, and is meant as a command.
  if (
    parameter &&
    rule.kind !== "domain" &&
    !(rule.kind === "command" && content.endsWith(":*")) &&
    rule.kind !== "path"
  )
    return [
      ...sentence("any {} call", tool),
      ...sentence(" whose {} is ", parameter.name),
      { code: parameter.value },
    ];
  switch (rule.kind) {
    case "command":
      return describeCommand(rule.pattern);
    case "path":
      return describePath(tool, parsePathPattern(content, list, source, context));
    case "domain":
      return describeHost(rule.host);
    case "name":
      return sentence(
        { Agent: "starting the subagent {}", Skill: "using the skill {}" }[tool] ?? "changing to {}",
        content,
      );
    default:
      return describeTool(tool);
  }
}

/** The rule in plain words. */
export function describeRule(text: string, place: RulePlace): Sentence {
  const rule = parseRule(text, place.list);
  if (rule.kind === "dead") return sentence(`This rule never fires. ${whyDead(rule)}`);
  if (rule.kind === "path" && rule.content.startsWith("!"))
    return sentence(
      "Takes {} back out of the relative path rules above it in the same list.",
      rule.content.slice(1),
    );
  return [VERBS[place.list], ...describeSubject(rule, place), "."];
}

/** What a `Read(…)` or `Edit(…)` rule's path comes to, from the root of the disk. */
export function resolvedPathOf(text: string, { list, source, context }: RulePlace): string | undefined {
  const { kind, content } = parseRule(text, list);
  return kind === "path" ? absolutePattern(parsePathPattern(content, list, source, context)) : undefined;
}
