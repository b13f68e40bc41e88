import { aboutRule, aboutSetting, type Difference } from "../../../../analysis/compare/difference";
import { ANY } from "../../../../analysis/patterns/glob";
import { quoteWord } from "../../../../shell/bash/quote";
import { bashCall, subjectOf, type Call } from "../../../../trace/call";
import { holdsOperator } from "../command-shape";
import { rivalsOf, twinOf, vouchesFor } from "../cover";
import { callsFor } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";
import type { Pattern } from "../rule-patterns";
import { callsThrough } from "./candidates";

// Where Claude Code decides more loosely for one more guard, or one allow fewer. Each case was recorded.

/** Lines that a deny such as `curl * | bash` matches, as they stand and with the command piped in. */
function linesWith(command: string, deny: IndexedRule, indexed: IndexedPolicy): Call[] {
  const lines = callsFor(deny, indexed).map(subjectOf);
  const joined = lines
    .slice(0, 1)
    .map((line) => line.replace(/ ?[|;&]/, (operator) => ` | ${command}${operator}`));
  return [...lines, ...joined].map(bashCall);
}

/** The ways in which a new ask rule loosens a decision. */
export function looseningAsks(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  const { mode, context } = after.compiled;
  const gained = after.guards.rules.filter(
    (ask) => ask.list === "ask" && ask.patterns.some((pattern) => !twinOf(ask, pattern, before)),
  );
  if (gained.length > 0 && context.permissionRequest === "allow")
    return [aboutSetting(["The list of ask rules"], "a hook turns every prompt into an approval")];
  // Such a deny sees the unsplit line only when no ask rule matches a part of it.
  const lineDenies = before.guards.rules.filter(
    ({ list, tier, patterns }) => list === "deny" && tier === "prefix" && patterns.some(holdsOperator),
  );
  // With no terminal, auto mode denies a critical removal, unless an ask rule matches the line.
  const softensRemoval = mode.usesClassifier && context.session === "headless";
  return gained.flatMap((ask) => {
    if (ask.patterns.every(({ space }) => space !== "Bash")) return [];
    // An exact ask is checked before a prefix deny.
    const softensDeny = ask.tier === "exact" && rivalsOf(ask, before, "deny", "prefix").length > 0;
    if (!softensDeny && !softensRemoval && lineDenies.length === 0) return [];
    function* calls(): Generator<Call> {
      const [command = ""] = callsFor(ask, after).map(subjectOf);
      for (const deny of lineDenies) yield* linesWith(command, deny, before);
      if (softensRemoval) yield bashCall(`${command} && rm -rf /`);
      yield* callsThrough(ask, ask.patterns, before.guards, after);
    }
    return { ...aboutRule(ask, "is new"), calls };
  });
}

/** `make &` prompts when a rule allows `make`, and runs when only the whole tool or a hook does. */
export function looseningLosses(before: IndexedPolicy, after: IndexedPolicy): Difference[] {
  const isWholeTool = ({ tier }: IndexedRule): boolean => tier === "tool";
  const liftsPrompts =
    after.allows.findCover({ space: "Bash", glob: ANY }, isWholeTool) ||
    after.compiled.context.preToolUse === "allow";
  if (!liftsPrompts) return [];
  return before.allows.rules.flatMap((allow) => {
    const isKept = (pattern: Pattern): boolean =>
      after.allows.findCover(
        pattern,
        (kept) => !isWholeTool(kept) && vouchesFor(kept, allow, pattern, after),
      ) !== undefined;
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
