import type { RuleList } from "../../../trace/trace";
import type { RulePlace } from "../builder/try-rule";
import type { CompiledClaude } from "../compiled";
import type { Source } from "../context";
import type { SettingsFile } from "../settings/settings";

/** Managed settings are left out: they are an administrator's. */
const OWN_SOURCES = ["project", "local", "user", "flag"] as const;

/**
 * The file that gets a new rule: of those whose allow rules would be in force, the one with the most rules.
 * Absent when there is none, as under `allowManagedPermissionRulesOnly`.
 */
export function fileForNewRule({ files, context, switches }: CompiledClaude): Source | undefined {
  if (switches.managedRulesOnly) return undefined;
  const fileOf = (source: Source): SettingsFile | undefined => files.find((file) => file.source === source);
  const awaitsTrust = (source: Source): boolean => source === "project" && context.untrusted === true;
  const loads = (source: Source): boolean => (fileOf(source)?.status ?? "loaded") === "loaded";
  const sizeOf = (source: Source): number => fileOf(source)?.rules.length ?? -1;
  return OWN_SOURCES.filter((source) => loads(source) && !awaitsTrust(source)).sort(
    (one, other) => sizeOf(other) - sizeOf(one),
  )[0];
}

/** Where a new rule of this list would go, which bears on how its paths are spelt. */
export function placeForNewRule(compiled: CompiledClaude, list: RuleList): RulePlace | undefined {
  const source = fileForNewRule(compiled);
  return source && { list, source, context: compiled.context };
}
