import type { RuleList } from "../../trace/trace";
import { words } from "./word-lists";

/** The bundled skills that prompt. The list is unpublished: each entry was found by recording. */
const PROMPTING = words(
  "loop claude-api update-config keybindings-help fewer-permission-prompts security-review",
);

/** Other names of bundled skills. */
const ALIASES = new Map([
  ["review", "code-review"],
  ["proactive", "loop"],
]);

const withoutSlash = (name: string): string => name.replace(/^\//, "");
const realName = (name: string): string => ALIASES.get(name) ?? name;

export function isPromptingSkill(called: string): boolean {
  return PROMPTING.has(realName(withoutSlash(called)));
}

/** It runs unasked in other modes, but auto mode shows it to its classifier. */
export function isReviewedSkill(called: string): boolean {
  return realName(withoutSlash(called)) === "code-review";
}

/** An allow rule sees the name that was called and the real one. A deny sees every name of the skill. */
export function matchesSkill(pattern: string, list: RuleList, called: string): boolean {
  const name = withoutSlash(called);
  const aliases = [...ALIASES.keys()].filter(
    (alias) => list === "deny" && realName(alias) === realName(name),
  );
  const wanted = withoutSlash(list === "deny" ? pattern.replace(/^skill:(?!\*$)/, "") : pattern);
  return [name, realName(name), ...aliases].some((one) =>
    /[ :]\*$/.test(wanted) ? one.startsWith(wanted.slice(0, -2)) : one === wanted,
  );
}
