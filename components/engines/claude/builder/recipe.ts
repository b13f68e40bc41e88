import {
  anchorTypedPath,
  domainRule,
  mcpRule,
  pathRule,
  type PathAnchor,
} from "@/lib/engines/claude/builder/spell";
import type { RulePlace } from "@/lib/engines/claude/builder/try-rule";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { claudeDecider, compiledFor } from "@/lib/engines/claude/read-policy";
import { isSuspendedInAuto } from "@/lib/engines/claude/rules/auto-suspension";
import { parseRule } from "@/lib/engines/claude/rules/rule";
import { isShell, ruleChoices, type ChoiceGroup, type RuleChoice } from "@/lib/engines/claude/suggest/rules";
import { isSafeAlone } from "@/lib/engines/claude/suggest/worst-case";
import { withoutPromptSign } from "@/lib/trace/prompt-sign";
import { attempt } from "@/lib/store/attempt";
import { bashCall, callOf, subjectOf, type Call } from "@/lib/trace/call";

/** The answers in the builder's forms. Each form keeps its own while another is shown. */
export interface Recipe {
  readonly form: "call" | "path" | "domain" | "mcp";
  readonly call: Call;
  /** The rule picked among the call's choices. */
  readonly choice?: string;
  readonly access: "Read" | "Edit";
  readonly anchor: PathAnchor["id"];
  readonly path: string;
  readonly host: string;
  readonly subdomains: boolean;
  readonly server: string;
  readonly serverTool: string;
}

export function newRecipe(call = bashCall("")): Recipe {
  return {
    form: "call",
    call,
    access: "Read",
    anchor: "cwd",
    path: "",
    host: "",
    subdomains: false,
    server: "",
    serverTool: "",
  };
}

/** What is pasted as a sample command can have a prompt sign in front, or be a tool's name or a URL. */
function callMeantBy(sample: string): Call {
  const text = sample.trim();
  if (/^mcp__[\w-]+$/.test(text)) return callOf(text, "");
  return /^https?:\/\/\S+$/.test(text) ? callOf("WebFetch", text) : bashCall(withoutPromptSign(sample));
}

export function choicesFor(typed: Call, place: RulePlace): readonly ChoiceGroup[] {
  if (isShell(typed.tool) && subjectOf(typed).trim() === "") return [];
  const call = typed.tool === "Bash" ? callMeantBy(subjectOf(typed)) : typed;
  return attempt(() => ruleChoices(call, place)).value ?? [];
}

/** The usual rule for the first part that the policy does not yet treat as the rule would, or a narrower one that is safe. */
function suggestion(
  groups: readonly ChoiceGroup[],
  policy: ClaudePolicy,
  place: RulePlace,
): string | undefined {
  const { list } = place;
  const group =
    groups.find(({ call }) => attempt(() => claudeDecider(policy)(call)).value?.outcome.decision !== list) ??
    groups[0];
  if (!group) return undefined;
  const { call, choices } = group;
  // Never the bare program while there is more: `python3 build.py` must not start out as `python3 *`.
  const at = Math.max(
    1,
    choices.findIndex(({ isUsual }) => isUsual),
  );
  // Auto mode would set `npm run *` aside, so a narrower rule comes first there.
  const isInForce = ({ rule }: RuleChoice): boolean =>
    list !== "allow" || !compiledFor(policy).mode.usesClassifier || !isSuspendedInAuto(parseRule(rule, list));
  const safe = choices
    .slice(Math.min(at, choices.length - 1))
    .filter(({ rule }) => list !== "allow" || isSafeAlone(rule, place, call, policy.programs));
  return (safe.find(isInForce) ?? safe[0])?.rule;
}

/** The rule that the form on screen comes to. Empty while it is not filled in. */
export function ruleOf(
  recipe: Recipe,
  groups: readonly ChoiceGroup[],
  policy: ClaudePolicy,
  place: RulePlace,
): string {
  switch (recipe.form) {
    case "call": {
      const isOffered = groups.some(({ choices }) => choices.some(({ rule }) => rule === recipe.choice));
      return (isOffered ? recipe.choice : suggestion(groups, policy, place)) ?? "";
    }
    case "path": {
      const { anchor, path } = anchorTypedPath(recipe.path, recipe.anchor, place);
      return recipe.path.trim() && pathRule(recipe.access, anchor, path);
    }
    case "domain":
      return recipe.host.trim() && domainRule(recipe.host, { subdomains: recipe.subdomains });
    case "mcp":
      return recipe.server.trim() && mcpRule(recipe.server, recipe.serverTool);
  }
}
