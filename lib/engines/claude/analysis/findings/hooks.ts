import { RE2JS } from "re2js";
import type { Finding } from "../../../../analysis/findings/finding";
import { located, type TextPlace } from "../../../../policy/json-tree";
import type { Sentence } from "../../../../trace/sentence";
import { MODELLED_RELEASE } from "../../context";
import { nearestTool } from "../../rules/intended";
import { parseRule } from "../../rules/rule";
import { loadedHooks, type LoadedHook } from "../../settings/loaded-hooks";
import type { SettingsFile } from "../../settings/settings";
import { canonicalTool, FORMER_TOOL_NAMES, KNOWN_TOOLS } from "../../tools";
import { words } from "../../word-lists";
import { nameOf } from "../../settings/all-files";

/** Events whose matcher is held against the name of a tool. */
const TOOL_EVENTS = words("PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied");

/** A matcher of only these characters is a list of exact names. Any other is a regex, and has no anchors. */
const LIST_OF_NAMES = /^[\w\- ,|]+$/;
const MCP_TOOL = /^mcp__.+__./;
/** `Bash(git *)`, which as a regex needs a tool called `Bashgit`. */
const LIKE_A_RULE = /^(\w+)\(.*\)$/s;
const TOOL_NAMES = [...KNOWN_TOOLS, ...FORMER_TOOL_NAMES];
const NO_TOOL = `matches no tool of Claude Code ${MODELLED_RELEASE}.`;

function whyNoName(name: string): Sentence | undefined {
  if (KNOWN_TOOLS.has(canonicalTool(name)) || MCP_TOOL.test(name)) return undefined;
  if (name.startsWith("mcp__"))
    return [
      { code: name },
      " is a server, and a matcher names tools. Write ",
      { code: `${name.replace(/__$/, "")}__.*` },
      ".",
    ];
  const intended = nearestTool(name);
  return [{ code: name }, ` ${NO_TOOL}`, ...(intended ? [" Write ", { code: intended }, "."] : [])];
}

function isRegex(matcher: string): boolean {
  try {
    return Boolean(new RegExp(matcher));
  } catch {
    return false;
  }
}

/** RE2 takes linear time, whatever someone's file holds. What it cannot read gets the benefit of the doubt. */
function mayMatchBuiltIn(matcher: string): boolean {
  try {
    const regex = RE2JS.compile(matcher);
    return TOOL_NAMES.some((name) => regex.matcher(name).find());
  } catch {
    return true;
  }
}

function whyNoMatch(matcher: string): Sentence | undefined {
  const quoted = { code: matcher };
  const [, tool = ""] = LIKE_A_RULE.exec(matcher) ?? [];
  const isValid = isRegex(matcher);
  if (isValid && mayMatchBuiltIn(matcher)) return undefined;
  if (KNOWN_TOOLS.has(tool))
    return [
      quoted,
      " is a rule, and a matcher sees only the tool's name. Write ",
      { code: tool },
      ", and put the rule in the hook's ",
      { code: "if" },
      ".",
    ];
  if (!isValid) return [quoted, " is not a valid regex, so it matches nothing."];
  // We do not know the MCP tools, and a part of a name is enough. But none holds a space or a quote.
  const mayMatchMcp = /mcp|_/.test(matcher) || !/^\^[A-Za-z]+\$?$|^[^|]*[ "'=][^|]*$/.test(matcher);
  const intended = nearestTool(matcher.replace(/^\^|(\.\*|\$)$/g, ""));
  if (mayMatchMcp && !intended) return undefined;
  return [quoted, ` ${NO_TOOL}`, ...(intended ? [" The tool is ", { code: intended }, "."] : [])];
}

/** One sentence for each name in a list that is no tool, or one for a regex that matches none. */
function matcherFaults(matcher: string): Sentence[] {
  if (matcher === "" || matcher === "*") return [];
  if (!LIST_OF_NAMES.test(matcher)) return [whyNoMatch(matcher)].filter((why) => why !== undefined);
  const names = matcher.split(/[|,]/).flatMap((name) => name.trim() || []);
  if (names.length === 0) return [["This matcher names no tool. Leave it out to match them all."]];
  const unknown = names.filter((name) => whyNoName(name));
  // Beside a name that works, one that resembles no tool is more likely of another release than a slip.
  const slips = unknown.filter(
    (name) => unknown.length === names.length || name.startsWith("mcp__") || nearestTool(name),
  );
  return slips.map((name) => whyNoName(name) ?? []);
}

function conditionFaults(event: string, condition: string): Sentence[] {
  if (condition === "" || event === "PreSkillShellCommand") return [];
  if (!TOOL_EVENTS.has(event))
    return [
      [
        "The documentation says that a hook with ",
        { code: "if" },
        ` never runs on ${event}, which has no tool call.`,
      ],
    ];
  const rule = parseRule(condition, "deny");
  return rule.kind === "dead" && (rule.why === "malformed" || rule.why === "lowercase")
    ? [
        [
          { code: "if" },
          " takes exactly one rule, such as ",
          { code: "Bash(git *)" },
          ", and ",
          { code: condition },
          " is not one.",
        ],
      ]
    : [];
}

function faultsOf({ event, matcher, condition }: LoadedHook): { at: TextPlace; why: Sentence }[] {
  return [
    ...(matcher && TOOL_EVENTS.has(event)
      ? matcherFaults(matcher.text).map((why) => ({ at: matcher, why }))
      : []),
    ...(condition ? conditionFaults(event, condition.text).map((why) => ({ at: condition, why })) : []),
  ];
}

function deadHook(file: SettingsFile, at: TextPlace, why: Sentence): Finding {
  return {
    code: "dead-hook",
    setting: { source: file.source, file: file.path, at },
    severity: "warning",
    heading: [`Hooks in the ${nameOf(file)} that cannot fire`],
    message: [located(at, ""), ...why],
  };
}

export function findDeadHooks(file: SettingsFile, settings: string): Finding[] {
  const { status, problems } = file;
  if (status !== "loaded") return [];
  const skipped = problems
    .filter(({ code }) => code === "skipped-hook")
    .map((problem) => deadHook(file, problem, [`${problem.message} Claude Code skips it.`]));
  // The hooks of one group share its matcher.
  const faults = new Map(
    loadedHooks(settings)
      .flatMap(faultsOf)
      .map((fault) => [JSON.stringify([fault.at.offset, fault.why]), fault]),
  );
  return [...skipped, ...[...faults.values()].map(({ at, why }) => deadHook(file, at, why))];
}
