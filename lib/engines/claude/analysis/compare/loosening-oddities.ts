import { aboutRule, aboutSetting, type Difference } from "../../../../analysis/compare/difference";
import { ANY } from "../../../../analysis/patterns/glob";
import { quoteWord } from "../../../../shell/bash/quote";
import { bashCall, subjectOf, type Call } from "../../../../trace/call";
import { odditiesLoosenedBy, type LoosenedBy } from "../../oddities";
import { holdsOperator } from "../command-shape";
import { rivalsOf, twinOf, vouchesFor } from "../cover";
import { callsFor } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";
import type { Pattern } from "../rule-patterns";
import { callsThrough } from "./candidates";

// Some oddities let a harmless-looking change loosen a decision. Each table here must have a search for every
// such oddity, so one that is added to their list does not compile until the comparison looks for it.

/** For a new ask rule, the calls that might show the oddity. Nothing, if it cannot arise. */
type AskSearch = (
  before: IndexedPolicy,
  after: IndexedPolicy,
) => (ask: IndexedRule) => (() => Iterable<Call>) | undefined;

function commandFor(ask: IndexedRule, indexed: IndexedPolicy): string {
  return callsFor(ask, indexed).map(subjectOf)[0] ?? "";
}

const FIRST_OPERATOR = / ?[|;&]/;

/** Lines that a deny such as `curl * | bash` matches, as they stand and with the command piped in. */
function linesWith(command: string, deny: IndexedRule, indexed: IndexedPolicy): Call[] {
  const lines = callsFor(deny, indexed).map(subjectOf);
  const joined = lines
    .slice(0, 1)
    .map((line) => line.replace(FIRST_OPERATOR, (operator) => ` | ${command}${operator}`));
  return [...lines, ...joined].map(bashCall);
}

const AFTER_NEW_ASK: Record<LoosenedBy<"a new ask">, AskSearch> = {
  "exact-ask-beats-prefix-deny": (before) => (ask) =>
    ask.tier === "exact" && rivalsOf(ask, before, "deny", "prefix").length > 0 ? () => [] : undefined,
  "ask-hides-line-deny"(before, after) {
    const lineDenies = before.guards.rules.filter(
      ({ list, tier, patterns }) => list === "deny" && tier === "prefix" && patterns.some(holdsOperator),
    );
    return (ask) =>
      lineDenies.length > 0
        ? () => lineDenies.flatMap((deny) => linesWith(commandFor(ask, after), deny, before))
        : undefined;
  },
  "headless-critical-denied": (_, after) => (ask) =>
    after.compiled.mode.usesClassifier && after.compiled.context.session === "headless"
      ? () => [bashCall(`${commandFor(ask, after)} && rm -rf /`)]
      : undefined,
};

/** The new ask rules that could loosen a decision. */
export function looseningAsks(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  const gained = after.guards.rules.filter(
    (ask) => ask.list === "ask" && ask.patterns.some((pattern) => !twinOf(ask, pattern, before)),
  );
  if (gained.length > 0 && after.compiled.context.permissionRequest === "allow")
    return [aboutSetting(["The list of ask rules"], "a hook turns every prompt into an approval")];
  const searches = odditiesLoosenedBy("a new ask").map((name) => AFTER_NEW_ASK[name](before, after));
  return gained.flatMap((ask) => {
    if (ask.patterns.every(({ space }) => space !== "Bash")) return [];
    const possible = searches.flatMap((search) => search(ask) ?? []);
    function* calls(): Generator<Call> {
      for (const callsOf of possible) yield* callsOf();
      yield* callsThrough(ask, ask.patterns, before.guards, after);
    }
    return possible.length === 0 ? [] : { ...aboutRule(ask, "is new"), calls };
  });
}

const isWholeTool = ({ tier }: IndexedRule): boolean => tier === "tool";

function lostBesideBackground(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  const liftsPrompts =
    after.allows.findCover({ space: "Bash", glob: ANY }, isWholeTool) ||
    after.compiled.context.preToolUse === "allow";
  if (!liftsPrompts) return [];
  return before.allows.rules.flatMap((allow) => {
    const isKept = (pattern: Pattern): boolean =>
      (twinOf(allow, pattern, after) ??
        after.allows.findCover(
          pattern,
          (kept) => !isWholeTool(kept) && vouchesFor(kept, allow, pattern, after),
        )) !== undefined;
    const bearsOnCommands =
      allow.parsed.kind === "path" || (allow.parsed.tool === "Bash" && !isWholeTool(allow));
    if (!bearsOnCommands || allow.patterns.every(isKept)) return [];
    const commandOf = (call: Call): string =>
      call.tool === "Bash" ? subjectOf(call) : `cat ${quoteWord(subjectOf(call))}`;
    return {
      ...aboutRule(allow, "is gone"),
      calls: () => callsFor(allow, before).map((call) => bashCall(`${commandOf(call)} &`)),
    };
  });
}

const AFTER_LOST_ALLOW: Record<LoosenedBy<"a lost allow">, typeof looseningLosses> = {
  "background-beats-allow": lostBesideBackground,
};

/** The lost allow rules that could loosen a decision. */
export function looseningLosses(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  return odditiesLoosenedBy("a lost allow").flatMap((name) => AFTER_LOST_ALLOW[name](before, after));
}

const AFTER_NARROWER_ALLOW: Record<LoosenedBy<"a narrower allow">, typeof patternsCanPassMore> = {
  "unsplit-only-if-prompting": ({ guards }) =>
    guards.rules.some(({ patterns }) => patterns.some(holdsOperator)),
};

/** Whether a pattern that is added beside an allow for the whole tool could let more through than that does. */
export function patternsCanPassMore(policy: IndexedPolicy): boolean {
  return odditiesLoosenedBy("a narrower allow").some((name) => AFTER_NARROWER_ALLOW[name](policy));
}
