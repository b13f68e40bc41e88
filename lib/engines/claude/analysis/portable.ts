import { ANY, globOf } from "../../../analysis/patterns/glob";
import type { GuardedFile, PortablePolicy, PortableRule } from "../../../analysis/translation/translator";
import { subjectOf } from "../../../trace/call";
import { InputError } from "../../../trace/input-error";
import { count } from "../../../trace/sentence";
import { matchesGlob } from "../../../trace/wildcard";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { samplesOfRule } from "../suggest/worst-case";

export function claudePortable(policy: ClaudePolicy): PortablePolicy {
  const { rules: all, files, notes, context, sandbox } = compiledFor(policy);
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
    sandbox.isOn && "Claude Code's sandbox is not translated, so nothing that it blocks stays blocked.",
    policy.exceptions.length > 0 && "Exceptions are not translated.",
  ];
  const guardsFiles = inForce.some(({ ref, parsed }) => ref.list !== "allow" && parsed.tool === "Read");
  const guardedFiles = inForce.flatMap(({ ref, source, parsed }): GuardedFile[] => {
    if (ref.list === "allow" || parsed.kind !== "path") return [];
    const [sample] = samplesOfRule(ref.text, { list: ref.list, source, context });
    return sample ? [{ access: parsed.tool === "Read" ? "read" : "edit", path: subjectOf(sample) }] : [];
  });
  return {
    rules,
    guardsFiles,
    guardedFiles,
    leftBehind: leftBehind.filter((sentence) => sentence !== false),
  };
}
