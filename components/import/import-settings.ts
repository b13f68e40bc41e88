import { isClaudePolicy, newClaudePolicy, setSettingsText, type ClaudePolicy } from "@/lib/engines/claude";
import { engineOf } from "@/lib/engines/registry";
import { setBrokenOnDisk } from "@/lib/store/broken-files";
import { openNew, openOwn } from "@/lib/store/library";
import { freeName, type OwnPolicy } from "@/lib/store/own-policies";
import { updatePolicy, useOpenPolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import type { SettingsReading } from "./staged";

const USUAL_NAME = "My settings";

/** A policy that settings can be imported into. */
export interface Target {
  /** Empty for a new policy. */
  readonly id: string;
  readonly label: string;
  readonly policy: ClaudePolicy;
}

/** The usual one is the open policy, or else the one that an earlier import made, or else a new one. */
export function targetsAmong(
  policies: readonly OwnPolicy[],
  openId: string | undefined,
): { targets: Target[]; usual: Target } {
  const own = policies.flatMap(({ id, policy }) => {
    const label = (id === openId ? "the open policy: " : "") + visible(policy.name);
    return isClaudePolicy(policy) ? [{ id, label, policy }] : [];
  });
  const fresh = { id: "", label: "a new policy", policy: newClaudePolicy(freeName(USUAL_NAME, policies)) };
  // Beside the user's own files, rules left over from the example would give verdicts that are not theirs.
  const open = own.find(
    ({ id, policy }) => id === openId && policy.name !== engineOf(policy).example.policy.name,
  );
  return {
    targets: [...own, fresh],
    usual: open ?? own.find(({ policy }) => policy.name === USUAL_NAME) ?? fresh,
  };
}

export function withSettings(policy: ClaudePolicy, readings: readonly SettingsReading[]): ClaudePolicy {
  return readings.reduce((next, { file, text }) => setSettingsText(next, file.source, text), policy);
}

export async function importSettings(
  readings: readonly SettingsReading[],
  { id, policy }: Target,
): Promise<void> {
  const isOpen = useOpenPolicy.getState().id === id || (id !== "" && (await openOwn(id)));
  if (!isOpen) await openNew(policy);
  const what = `the ${readings.map(({ file }) => file.source).join(" and ")} settings`;
  const wrapped = readings.some((reading) => reading.wrapped)
    ? " The fragment was wrapped in “permissions”."
    : "";
  const isImported = updatePolicy(
    (current) => (isClaudePolicy(current) ? withSettings(current, readings) : current),
    { checkpoint: `Before importing ${what}`, message: `Imported ${what} into “${policy.name}”.${wrapped}` },
  );
  if (isImported)
    for (const { file, isRepaired } of readings)
      void setBrokenOnDisk(file.source, isRepaired || file.status !== "loaded");
}
