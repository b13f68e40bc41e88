import { powerShellSpellingsOf } from "../../../policy/powershell-spellings";
import { quoteWord } from "../../../shell/bash/quote";
import { bashCall, callOf, type Call } from "../../../trace/call";
import type { Decision } from "../../../trace/decision";
import type { CommandPattern } from "../rules/command-pattern";
import { parseRule } from "../rules/rule";
import { resolvedPathOf } from "./describe";
import { deciderOfRules, type RulePlace } from "./try-rule";

export interface MatchSample {
  readonly call: Call;
  /** With these rules alone, in default mode. A call that an allow rule matches may still prompt. */
  readonly decision: Decision;
}

export interface MatchSamples {
  readonly matching: readonly MatchSample[];
  readonly notMatching: readonly MatchSample[];
}

const SAMPLES_SHOWN = 4;

// What follows only proposes calls near a rule. The engine says which of them it matches.

function nearCommand({ alternatives }: CommandPattern): string[] {
  const [plain = "", ...others] = alternatives.map((segments) => segments.join("example"));
  const [program = "", ...rest] = plain.split(" ");
  return [
    plain,
    ...others,
    `${plain} --verbose`,
    rest.length > 0 ? [program, "-C", "dir", ...rest].join(" ") : `${plain}x`,
    [program, ...rest.slice(0, -1), "other"].join(" "),
    `timeout 30 ${plain}`,
    `sudo ${plain}`,
    `bash -c ${quoteWord(plain)}`,
  ];
}

function nearPowerShell({ alternatives }: CommandPattern): string[] {
  const [plain = "", ...others] = alternatives.map((segments) => segments.join("example"));
  return [plain, ...others, ...powerShellSpellingsOf(plain).map(({ command }) => command)];
}

function nearPath(pattern: string, cwd: string): string[] {
  const fill = (folders: string): string =>
    pattern
      .replaceAll("**/", folders)
      .replace(
        /\\(.)|\*+|\?|\[[!^]?(.)[^\]]*\]/g,
        (glob, escaped, listed) => escaped ?? listed ?? (glob === "?" ? "x" : "example"),
      );
  const path = fill("").replace(/\/$/, "");
  const name = path.slice(path.lastIndexOf("/"));
  const child = /\.\w+$/.test(name) ? [] : [`${path}/notes.txt`];
  return [
    ...child,
    path,
    fill("packages/web/"),
    `${path}.bak`,
    `${cwd}/packages/web${name}`,
    cwd + name,
    `/tmp${name}`,
  ];
}

function nearHost(pattern: string): string[] {
  const host = pattern === "*" ? "example.com" : pattern.replaceAll("*", "docs");
  const hosts = [host, `www.${host}`, pattern.replace(/^\*\./, ""), `${host}.example.net`, "example.org"];
  return hosts.filter((name) => !name.includes("*")).map((name) => `https://${name}/page`);
}

function nearTool(tool: string, cwd: string): Call[] {
  const server = /^mcp__[^*]+?(?=__|$)/.exec(tool)?.[0];
  const named =
    tool === server ? [] : [tool.replace(/^mcp__\*$/, "mcp__server__*").replaceAll("*", "example")];
  const mcpTools = server ? [`${server}__other_tool`, "mcp__other__list"] : [];
  const common = [
    bashCall("make"),
    callOf("Read", `${cwd}/README.md`),
    callOf("Edit", `${cwd}/README.md`),
    callOf("Write", `${cwd}/README.md`),
    callOf("WebFetch", "https://example.com/page"),
  ];
  const own = common.some((call) => call.tool === tool) ? [] : named;
  return [...[...own, ...mcpTools].map((name) => callOf(name, "example")), ...(server ? [] : common)];
}

function callsNear(text: string, place: RulePlace): Call[] {
  const rule = parseRule(text, place.list);
  const { tool, content, parameter } = rule;
  const calls = (subjects: readonly string[]): Call[] => subjects.map((subject) => callOf(tool, subject));
  if (rule.kind === "dead") return [];
  if (rule.kind === "domain") return calls(nearHost(rule.host));
  if (rule.kind === "path") return calls(nearPath(resolvedPathOf(text, place) ?? "", place.context.cwd));
  if (parameter && !(rule.kind === "command" && content.endsWith(":*"))) {
    const without = callOf(tool, "example");
    return [
      { tool, input: { ...without.input, [parameter.name]: parameter.value.replaceAll("*", "x") } },
      without,
    ];
  }
  if (rule.kind === "command")
    return calls((tool === "PowerShell" ? nearPowerShell : nearCommand)(rule.pattern));
  if (rule.kind === "name") return calls([content.replace(/ \*$/, "").replaceAll("*", "example"), "other"]);
  return nearTool(tool, place.context.cwd);
}

/** Calls that a rule, or the rules of a family, do and do not match. `origin` is the call that they were made from. */
export function samplesOf(rules: readonly string[], place: RulePlace, origin?: Call): MatchSamples {
  const decide = deciderOfRules(rules, place);
  const spread = rules
    .filter((_, index) => index % Math.ceil(rules.length / SAMPLES_SHOWN) === 0)
    .map((rule) => callsNear(rule, place));
  // Each rule's closest call comes before any rule's second.
  const calls = [
    ...(origin ? [origin] : []),
    ...spread.flatMap((near) => near.slice(0, 1)),
    ...spread.flat(),
  ];
  const traces = [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()].map(decide);
  const samples = (isMatching: boolean): MatchSample[] =>
    traces
      .filter(({ matches }) => matches.length > 0 === isMatching)
      .slice(0, SAMPLES_SHOWN)
      .map(({ call, outcome }) => ({ call, decision: outcome.decision }));
  return { matching: samples(true), notMatching: samples(false) };
}
