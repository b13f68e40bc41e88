// What the import dialog needs in order to show a Claude Code settings file.

export { SettingsProblems, UncheckedKeys } from "./settings/settings-problems";
export { SourceSelect } from "./settings/source-select";
