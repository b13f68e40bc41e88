// What is Claude Code's by nature, and is needed outside this folder: its settings files, which the command
// line and the import dialog read, the modes that its transcripts name, and what the library exports.

export { changesToReview } from "./analysis/compare/key-differences";
export { asTheyStandAndInEachMode, inEachMode, inEachModeOfProject } from "./compared-modes";
export { additionalDirectoriesIn, compileClaude } from "./compile";
export type { CompiledClaude } from "./compiled";
export {
  DEFAULT_CONTEXT,
  MODELLED_RELEASE,
  MODES,
  SOURCE_PATHS,
  sourceOfFileName,
  SOURCES,
  type ClaudeContext,
  type Machine,
  type Mode,
  type MoreSettings,
  type SettingsTexts,
  type Source,
  type Unseen,
} from "./context";
export { decideClaude } from "./decide";
export { setSettingsText } from "./editing/settings-text";
export { claudeEngine } from "./engine";
export { approvedByException } from "./exceptions";
export { exportWithHook, withExplainingHook } from "./formats/export";
export { holdsHiddenValue, withHiddenValues } from "./formats/hidden-values";
export { programWords } from "./formats/hook";
export { guardsLost, mergeSettings } from "./formats/merge-settings";
export { otherReleaseNote } from "./other-release";
export { isClaudePolicy, newClaudePolicy, type ClaudePolicy } from "./policy";
export { claudeDecider, compiledFor, settingsFilesOf } from "./read-policy";
export { readScenario } from "#scenario";
export { allFilesOf, nameOf, textOf } from "./settings/all-files";
export { hookScripts, type HookScript } from "./settings/hook-scripts";
export { isPermissionKey } from "./settings/permission-keys";
export { whyNotSettings, whyOtherJson } from "./settings/recognise";
export { wrapFragment } from "./settings/repair";
export { canDecideCalls, readSettings, type SettingsFile } from "./settings/settings";
export { INTERACTIVE_TOOLS } from "./tools";
