import { DEFAULT_INSTALL, type ExportedSettings, type SettingsExport } from "../engines/engine";
import { engineOf } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";

function settingsExportOf(policy: Policy): SettingsExport<Policy> {
  const { settingsExport, noun } = engineOf(policy);
  if (!settingsExport) throw new InputError(`This ${noun} cannot be exported as Claude Code settings.`);
  return settingsExport;
}

/** The settings sources that the policy has something for. Throws an `InputError` if its engine exports none. */
export function exportableSources(policy: Policy): readonly string[] {
  return settingsExportOf(policy).sources(policy);
}

/** One source's settings file. With no edit and no exception, that is the imported text, byte for byte. */
export function exportSettings(policy: Policy, source: string, install = DEFAULT_INSTALL): ExportedSettings {
  return settingsExportOf(policy).file(policy, source, install);
}
