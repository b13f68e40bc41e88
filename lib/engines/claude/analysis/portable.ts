import { ANY, globOf } from "../../../analysis/patterns/glob";
import type { PortablePolicy, PortableRule } from "../../../analysis/translation/translator";
import { InputError } from "../../../trace/input-error";
import { count } from "../../../trace/sentence";
import { matchesGlob } from "../../../trace/wildcard";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";

export function claudePortable(policy: ClaudePolicy): PortablePolicy {
  const { rules: all, files, notes } = compiledFor(policy);
  // A file that is dropped has no rules, and its translation would pass for a faithful one.
  if (files.some(({ status }) => status === "dropped" || status === "fatal"))
    throw new InputError(`Nothing is translated. ${notes.find(({ kind }) => kind === "settings")?.text}`);
  const inForce = all.filter(({ inactive, parsed }) => !inactive && parsed.kind !== "dead");
  const rules = inForce.flatMap(({ ref, parsed }): PortableRule[] => {
    if (parsed.kind === "tool" && matchesGlob(parsed.tool, "Bash")) return [{ ref, globs: [ANY] }];
    if (parsed.kind !== "command" || parsed.tool !== "Bash") return [];
    return [{ ref, globs: parsed.pattern.alternatives.map(globOf) }];
  });
  const others = inForce.length - rules.length;
  const leftBehind = [
    others > 0 &&
      `Left out: ${count(others, "rule")} for files and other tools. Only shell commands are translated and compared.`,
    files.some(({ hooks }) => hooks.length > 0) && "Hooks are not translated, and the comparison runs none.",
    policy.exceptions.length > 0 && "Exceptions are not translated.",
  ];
  const guardsFiles = inForce.some(({ ref, parsed }) => ref.list !== "allow" && parsed.tool === "Read");
  return { rules, guardsFiles, leftBehind: leftBehind.filter((sentence) => sentence !== false) };
}
