import { DEFAULT_INSTALL, type ExportedSettings, type SettingsExport } from "../engines/engine";
import { deciderFor, type LoadedPolicy } from "../engines/load";
import { engineOf } from "../engines/registry";
import { writerOf } from "../engines/writers";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";

function settingsExportOf(policy: Policy): SettingsExport<Policy> {
  const { settingsExport } = writerOf(policy);
  if (!settingsExport)
    throw new InputError(`This ${engineOf(policy).noun} cannot be exported as Claude Code settings.`);
  return settingsExport;
}

/** The settings sources that the policy has something for. Throws an `InputError` if its engine exports none. */
export function exportableSources(policy: Policy): readonly string[] {
  return settingsExportOf(policy).sources(policy);
}

/** Whether the export of this source, or else of any, installs `whyask hook`. */
export function installsHook(policy: Policy, source?: string): boolean {
  const { settingsExport } = writerOf(policy);
  const sources = source ? [source] : (settingsExport?.sources(policy) ?? []);
  return sources.some((one) => settingsExport?.installsHook(policy, one));
}

/**
 * One source's settings file. With no edit and no exception, that is the imported text, byte for byte.
 * Throws an `InputError` if the file would install a hook that cannot use the policy.
 */
export function exportSettings(
  policy: LoadedPolicy,
  source: string,
  install = DEFAULT_INSTALL,
  compile: (policy: LoadedPolicy) => unknown = deciderFor,
): ExportedSettings {
  const exported = settingsExportOf(policy).file(policy, source, install);
  try {
    if (exported.hook) compile(policy);
    return exported;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `This policy is not exported, since its hook would fail on every call. ${error.message}`,
    );
  }
}
