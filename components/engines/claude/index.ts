// What the import dialog needs in order to show a Claude Code settings file.

export { RepairedHereOnly } from "./settings/broken-on-disk";
export { SettingsProblems, UncheckedKeys } from "./settings/settings-problems";
export { SourceSelect } from "./settings/source-select";
