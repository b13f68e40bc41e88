// An audit asks about thousands of commands, and a policy has a rule for only a few of them. So a verdict in which
// no Bash pattern played a part is kept, with all that the engine looked up on the way. Another policy that gives the
// same answers to those look-ups would take the same way, and gets the verdict without a second parse.
import { verdictIn, type Judge, type Verdict } from "../../../analysis/guarantees/verdict";
import { subjectOf, type Call } from "../../../trace/call";
import { remembered } from "../../../trace/remembered";
import { locateSegments } from "../../../trace/wildcard";
import type { CommandRule, CompiledClaude, Rule } from "../compiled";
import { judgeCall } from "../decide";
import type { ClaudePolicy } from "../policy";
import { claudeDecider, compiledFor } from "../read-policy";
import { rulesAbout } from "../rules/call-rules";
import { CommandIndex } from "../rules/command-index";
import { collapseBlanks } from "../rules/command-pattern";

/** What the engine looked up for one command. */
interface LookUps {
  /** Each text that was held against the Bash patterns. */
  readonly texts: string[];
  /** It asked for the path rules, the working directories or the kind of paths. */
  usesPaths: boolean;
}

interface KeptVerdict extends LookUps {
  readonly verdict: Verdict;
  /** The path rules and directories that it was reached under. */
  readonly paths: string;
}

/** By all else that bears on a command, and then by the command. */
const kept = new Map<string, Map<string, KeptVerdict>>();
const MOST_KEPT = 200_000;
let keptCount = 0;

function describeRules(rules: readonly Rule[]): unknown[] {
  return rules.map(({ ref, inactive }) => [ref, inactive]);
}

/** A rule that is not in force decides nothing. It is only named as the cause of a prompt. */
function bearsOn({ decision }: Verdict, { inactive }: Rule): boolean {
  return inactive === undefined || decision === "ask";
}

/** `Bash(npm:*)` is also a rule for a parameter called `npm`, which a bare command does not have. */
function toolRulesOf(compiled: CompiledClaude): Rule[] {
  return rulesAbout(compiled, "Bash").filter(
    ({ parsed }) => parsed.kind === "tool" || parsed.parameter?.name === "command",
  );
}

function setupOf(compiled: CompiledClaude): string {
  // Naming each field makes a new one a type error here, until someone has said what it bears on.
  const { context, mode, switches, sandbox, ...rest } = compiled;
  const { bashRules, callRules, pathRules, directories, ownDirectories, isForWindows, ...forReaders } = rest;
  const { files, rules, notes, checks, links, ...unaccounted } = forReaders;
  unaccounted satisfies Record<string, never>;
  // These switches have done their work once the mode, the sandbox and the rules in force are known.
  const { disableAuto, disableBypass, useAutoDuringPlan, managedRulesOnly, withholdAllows, ...more } =
    switches;
  const { sandbox: isEnabled, sandboxAutoAllow, sandboxAllowsUnsandboxed, ...others } = more;
  return JSON.stringify([
    context,
    mode.mode,
    mode.usesClassifier,
    others,
    sandbox.isOn && sandbox,
    describeRules(toolRulesOf(compiled).filter(({ inactive }) => inactive === undefined)),
  ]);
}

function pathsOf(compiled: CompiledClaude): string {
  const { pathRules, directories, ownDirectories, isForWindows } = compiled;
  const rules = [...pathRules.Read, ...pathRules.Edit].map(({ rule }) => rule);
  const aboutRead = compiled.callRules.filter(({ parsed }) => parsed.tool === "Read");
  return JSON.stringify([directories, ownDirectories, isForWindows, describeRules([...rules, ...aboutRead])]);
}

/** The index gets the text with single spaces, so an exact rule is compared with single spaces too. */
function mayMatch({ pattern: { tier, alternatives } }: CommandRule, text: string): boolean {
  return alternatives.some((segments) =>
    tier === "exact" ? collapseBlanks(segments.join("")) === text : locateSegments(segments, text),
  );
}

function hasPatternFor({ bashRules }: CompiledClaude, { texts, verdict }: KeptVerdict): boolean {
  let isMatched = false;
  for (const text of texts)
    bashRules.forCandidates(
      text,
      (rule) => (isMatched ||= bearsOn(verdict, rule.rule) && mayMatch(rule, text)),
    );
  return isMatched;
}

/** The same settings, which note each look-up in whatever `current` gives. */
function watched(compiled: CompiledClaude, current: () => LookUps): CompiledClaude {
  class WatchedIndex extends CommandIndex<CommandRule> {
    // Without an exact rule the engine would skip the whole line, which another policy may name.
    override hasExact = true;
    override forCandidates(text: string, visit: (rule: CommandRule) => void): void {
      if (!current().texts.includes(text)) current().texts.push(text);
      super.forCandidates(text, visit);
    }
  }
  const forPaths = <Value>(value: Value): Value => ((current().usesPaths = true), value);
  return {
    ...compiled,
    bashRules: new WatchedIndex(compiled.bashRules),
    get pathRules() {
      return forPaths(compiled.pathRules);
    },
    get directories() {
      return forPaths(compiled.directories);
    },
    get ownDirectories() {
      return forPaths(compiled.ownDirectories);
    },
    get isForWindows() {
      return forPaths(compiled.isForWindows);
    },
  };
}

function isBareCommand({ tool, input }: Call): boolean {
  return tool === "Bash" && Object.keys(input).length === 1;
}

/** The verdicts of `claudeDecider`, faster where an earlier policy has met the same command. */
export function sharingJudge(policy: ClaudePolicy): Judge {
  const [compiled, decide] = [compiledFor(policy), claudeDecider(policy)];
  // An exception decides again under other rules, and a link on the disk may change at any time.
  if (policy.exceptions.length > 0 || policy.context.machine) return (call) => verdictIn(decide(call));
  if (keptCount > MOST_KEPT) {
    kept.clear();
    keptCount = 0;
  }
  const known = remembered(kept, setupOf(compiled), () => new Map<string, KeptVerdict>());
  const paths = pathsOf(compiled);
  let lookUps: LookUps = { texts: [], usesPaths: false };
  const watching = watched(compiled, () => lookUps);

  // A forced push, for one, is a spelling of three guarantees.
  const own = new Map<string, Verdict>();
  const alone = (call: Call): Verdict =>
    remembered(own, subjectOf(call), () => verdictIn(judgeCall(compiled, call)));

  const idleRules = toolRulesOf(compiled).filter(({ inactive }) => inactive !== undefined);
  const holdsHere = (one: KeptVerdict): boolean =>
    (!one.usesPaths || one.paths === paths) &&
    !idleRules.some((rule) => bearsOn(one.verdict, rule)) &&
    !hasPatternFor(compiled, one);

  return (call) => {
    if (!isBareCommand(call)) return verdictIn(decide(call));
    const earlier = known.get(subjectOf(call));
    if (earlier) return holdsHere(earlier) ? earlier.verdict : alone(call);
    const judged = own.get(subjectOf(call));
    if (judged) return judged;
    lookUps = { texts: [], usesPaths: false };
    const verdict = verdictIn(judgeCall(watching, call));
    const reached = { texts: lookUps.texts, usesPaths: lookUps.usesPaths, verdict, paths };
    if (holdsHere(reached)) {
      known.set(subjectOf(call), reached);
      keptCount++;
    } else own.set(subjectOf(call), verdict);
    return verdict;
  };
}
