import { nodeAt, parseWithFaults, placesIn } from "../../../policy/json-tree";
import type { MissedRule } from "../../../trace/advice";
import { remembered } from "../../../trace/remembered";
import { sentence, type Sentence } from "../../../trace/sentence";
import type { RuleList, RuleRef, Trace } from "../../../trace/trace";
import { compileFiles, withRules } from "../compile";
import type { CompiledClaude, Rule } from "../compiled";
import type { Source } from "../context";
import { decideClaude } from "../decide";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { intendedRule, misreadingOf } from "../rules/intended";
import { sourceAnchor } from "../rules/path-pattern";
import { parseRule, whyDead } from "../rules/rule";
import { MISPLACED_LISTS } from "../settings/settings";
import { KNOWN_TOOLS } from "../tools";
import { allFilesOf, nameOf, type SettingsText } from "../settings/all-files";

/** A rule as its author most likely meant it. If this matches a call and the rule does not, the rule has missed. */
interface Intention extends MissedRule {
  readonly meant: { readonly source: Source; readonly list: RuleList; readonly text: string };
}

type Reading = readonly [meant: string, explanation: Sentence, list?: RuleList];

function instead(text: string): Sentence {
  return sentence(" Write {} instead.", text);
}

function readDead({ ref, parsed }: Rule): Reading | undefined {
  const intended = intendedRule(ref.text, ref.list);
  const isMisspelt =
    intended !== undefined && !KNOWN_TOOLS.has(parsed.tool) && ref.text.startsWith(`${parsed.tool}(`);
  if (parsed.kind !== "dead" && intended === undefined) return undefined;
  const why =
    parsed.kind !== "dead" || isMisspelt
      ? sentence("There is no tool called {}.", parsed.tool)
      : sentence(whyDead(parsed));
  if (intended !== undefined) return [intended, [...why, ...instead(intended)]];
  // `Agent(Explore)` and `mcp__*` fire only in some lists, and a deny list is one of them.
  if (parseRule(ref.text, "deny").kind !== "dead") return [ref.text, why, "deny"];
  const namesWholeTool =
    parsed.kind === "dead" && (parsed.why === "mcp-specifier" || parsed.why === "no-specifier");
  return namesWholeTool ? [parsed.tool, why] : undefined;
}

/** `.env` and `**` + `/*.pem`, which match at any depth below the working directory. */
const AT_ANY_DEPTH = /^(\*\*(\/|$)|[^/!~][^/]*$)/;

function readPath({ ref, parsed, source }: Rule, { context }: CompiledClaude): Reading | undefined {
  const { tool, content } = parsed;
  if (parsed.kind !== "path" || content.startsWith("//")) return undefined;
  if (content.startsWith("/")) {
    const meant = `${tool}(/${content})`;
    const why = sentence(
      `In ${source} settings, one leading slash starts at {}.`,
      sourceAnchor(source, context),
    );
    return [meant, [...why, ...sentence(" An absolute path takes two: {}.", meant)]];
  }
  if (!AT_ANY_DEPTH.test(content)) return undefined;
  const meant = `${tool}(//${content.startsWith("**") ? "" : "**/"}${content})`;
  const why = sentence("A pattern without `//` or `~/` stops at the working directory, {}.", context.cwd);
  // The same for an allow would open the whole disk.
  return [meant, ref.list === "allow" ? why : [...why, ...sentence(" For the whole disk, write {}.", meant)]];
}

function readMisread({ ref, parsed }: Rule): Reading | undefined {
  const found = parsed.kind === "command" ? misreadingOf(ref.text) : undefined;
  return found && [found.intended, [...sentence(found.why), ...instead(found.intended)]];
}

function intentionOf(rule: Rule, compiled: CompiledClaude): Intention[] {
  const reading = readDead(rule) ?? readPath(rule, compiled) ?? readMisread(rule);
  if (!reading) return [];
  const [text, explanation, list = rule.ref.list] = reading;
  return [{ rule: rule.ref, explanation, meant: { source: rule.source, list, text } }];
}

/** The rules in lists that Claude Code does not read, such as `permissions.allowedTools`. */
function misplacedIn(file: SettingsText): Intention[] {
  const { text, source } = file;
  const { root } = parseWithFaults(text);
  const placeOf = placesIn(text);
  return MISPLACED_LISTS.flatMap(({ path, list }) => {
    const node = nodeAt(root, path);
    const explanation = [
      ...sentence("Claude Code does not read {}.", path.join(".")),
      ...sentence(" Move the rule to {}.", `permissions.${list}`),
    ];
    return (node?.type === "array" ? (node.children ?? []) : []).map((item): Intention => {
      const meant = { source, list, text: String(item.value) };
      return {
        rule: { ...meant, file: file.path, place: `${nameOf(file)}, line ${placeOf(item).line}` },
        explanation,
        meant,
      };
    });
  });
}

interface Intentions {
  /** A policy of the rules as they were meant. */
  readonly compiled: CompiledClaude;
  readonly byMeantRule: ReadonlyMap<RuleRef, Intention | undefined>;
}

const known = new WeakMap<ClaudePolicy, Intentions>();

function intentionsOf(policy: ClaudePolicy): Intentions {
  const real = compiledFor(policy);
  const all = [
    ...real.rules.flatMap((rule) => intentionOf(rule, real)),
    ...allFilesOf(policy).flatMap(misplacedIn),
  ];
  const compiled = withRules(
    compileFiles([], real.context),
    all.map(({ meant }) => meant),
  );
  return { compiled, byMeantRule: new Map(compiled.rules.map(({ ref }, index) => [ref, all[index]])) };
}

/** The rules that would match the call if Claude Code read them as they look. */
export function missedRules(policy: ClaudePolicy, trace: Trace): MissedRule[] {
  const intentions = remembered(known, policy, () => intentionsOf(policy));
  if (intentions.byMeantRule.size === 0) return [];
  return decideClaude(intentions.compiled, trace.call).matches.flatMap((match) => {
    const found = intentions.byMeantRule.get(match.rule);
    const hasMissed = found && !trace.matches.some(({ rule }) => rule === found.rule);
    return hasMissed ? { rule: found.rule, explanation: found.explanation } : [];
  });
}
