import { exportWithHook, SOURCES, type Source } from "../claude";
import { countedPiece, type LinkFormat, type SettingsExport, type Writer } from "../engine";
import type { HarnessPolicy } from "./policy";
import { applyHarnessEdits } from "./rows";

const HARNESS_LINK: LinkFormat<HarnessPolicy> = {
  pieces: ({ harness: { safeCommands, dangerousPatterns, allowlist, guardian } }) => [
    ...countedPiece(safeCommands, "safe command"),
    ...countedPiece(dangerousPatterns, "dangerous pattern"),
    ...countedPiece(allowlist, "pattern", " on the allowlist"),
    {
      summary: "The guardian's settings",
      where: "the guardian's guidance",
      texts: [guardian.guidance ?? ""],
    },
  ],
};

/** The gate is installed as a hook, which can go in any settings file. */
const HARNESS_EXPORT: SettingsExport<HarnessPolicy> = {
  sources: () => SOURCES,
  installsHook: () => true,
  file({ harness }, source: Source, install) {
    const unattended = install.unattended ?? harness.mode === "full-auto";
    return exportWithHook("", source, "PreToolUse", { ...install, unattended });
  },
};

export const harnessWriter: Writer<HarnessPolicy> = {
  id: "harness",
  applyEdits: applyHarnessEdits,
  link: HARNESS_LINK,
  settingsExport: HARNESS_EXPORT,
};
