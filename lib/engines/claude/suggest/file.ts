import type { RuleList, RuleRef } from "../../../trace/trace";
import type { RulePlace } from "../builder/try-rule";
import type { CompiledClaude } from "../compiled";
import { awaitsTrust, type ClaudeContext, type Source } from "../context";
import type { SettingsFile } from "../settings/settings";

/** Where two files have as many rules, the earlier one gets the next. */
const SOURCES_TO_ADD_TO = ["project", "local", "user", "flag", "managed"] as const;

/** Managed settings are an administrator's, unless that very file was handed in to be changed. No further file is changed. */
export function mayChange(
  { source, file }: Pick<RuleRef, "source" | "file">,
  { onlyFileToChange }: ClaudeContext,
): boolean {
  if (file) return false;
  return onlyFileToChange ? source === onlyFileToChange : source !== "managed";
}

function ownFile({ files }: CompiledClaude, source: Source): SettingsFile | undefined {
  return files.find((file) => file.source === source && !file.path);
}

/** Whether an allow rule in this source's own file would be in force. */
export function takesAllows(compiled: CompiledClaude, source: Source): boolean {
  return (
    (ownFile(compiled, source)?.status ?? "loaded") === "loaded" &&
    !awaitsTrust(source, compiled.context) &&
    (source === "managed" || !compiled.switches.managedRulesOnly)
  );
}

/**
 * The file that gets a new rule: of those whose allow rules would be in force, the one with the most rules.
 * In a real project an allow goes to the local file, since one prompt is no reason to loosen every project, or the
 * team's file. Absent when there is none, as under `allowManagedPermissionRulesOnly`.
 */
export function fileForNewRule(compiled: CompiledClaude, list?: RuleList): Source | undefined {
  const prefersLocal = list === "allow" && compiled.context.machine !== undefined;
  const sizeOf = (source: Source): number =>
    prefersLocal && source === "local" ? Infinity : (ownFile(compiled, source)?.rules.length ?? -1);
  return SOURCES_TO_ADD_TO.filter(
    (source) => mayChange({ source }, compiled.context) && takesAllows(compiled, source),
  ).sort((one, other) => sizeOf(other) - sizeOf(one))[0];
}

/** Where a new rule of this list would go, which bears on how its paths are spelt. */
export function placeForNewRule(compiled: CompiledClaude, list: RuleList): RulePlace | undefined {
  const source = fileForNewRule(compiled, list);
  return source && { list, source, context: compiled.context };
}
