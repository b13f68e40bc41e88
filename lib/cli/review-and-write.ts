import { loadAnalysis } from "../engines/analysers";
import { asTheyStandAndInEachMode, SOURCES, type ClaudePolicy } from "../engines/claude";
import type { TextEdit } from "../engines/harness/node";
import { InputError } from "../trace/input-error";
import { scopesOf, USER_FILE_CAUTION } from "../workspace/draft";
import type { SettingsPaths } from "../workspace/find";
import { checkLoads, permittedChanges } from "../workspace/permitted";
import { checkNotManaged, saveFiles } from "../workspace/save";
import { comparisonText } from "./comparison-text";
import { oneLine, paint, print } from "./output";
import { printDifference } from "./print-difference";
import { confirm, hasTerminal } from "./prompt";

/** One project's settings as they are and as they should be, and where their files lie. */
export interface SettingsChange {
  readonly before: ClaudePolicy;
  readonly after: ClaudePolicy;
  readonly paths: SettingsPaths;
}

interface Writing {
  readonly label: string;
  readonly isConfirmed?: boolean;
}

export function editsBetween({ before, after, paths }: SettingsChange): TextEdit[] {
  return SOURCES.flatMap((source) => {
    const [path, old, text] = [paths[source], before.settings[source], after.settings[source]];
    if (text === undefined || text === old) return [];
    if (path === undefined || source === "managed")
      throw new InputError(
        `That takes a change to the ${source} settings, and there is no such file to write.`,
      );
    permittedChanges(old, text, path);
    checkLoads(text, source, path);
    return { path, before: old, after: text };
  });
}

async function printComparisons({ before, after }: SettingsChange): Promise<void> {
  const { compareInModes } = await loadAnalysis();
  const scopes = scopesOf(before, after);
  for (const scope of scopes) {
    const comparison = compareInModes(asTheyStandAndInEachMode(scope.before, scope.after));
    await print(`\n${scope.title ? `${paint("bold", scope.title)}: ` : ""}${comparisonText(comparison)}`);
  }
  if (scopes.length > 1) await print(`\n${USER_FILE_CAUTION}`);
}

/** Shows each file's difference and what gets looser, asks, and writes after one checkpoint. */
export async function reviewAndWrite(changes: readonly SettingsChange[], writing: Writing): Promise<void> {
  // Projects share the user file, and worktrees the local one.
  const edits = [
    ...new Map(changes.flatMap(editsBetween).map((edit) => [JSON.stringify(edit), edit])).values(),
  ];
  for (const { path } of edits) await checkNotManaged(path);
  for (const { path, before = "", after = "" } of edits) await printDifference(path, before, after);
  for (const change of changes) {
    if (changes.length > 1) await print(`\n${paint("bold", oneLine(change.before.context.cwd))}`);
    await printComparisons(change);
  }
  await confirmAndSave(edits, writing);
}

/** Asks about edits that have been shown, and writes them after one checkpoint. */
export async function confirmAndSave(
  edits: readonly TextEdit[],
  { label, isConfirmed }: Writing,
): Promise<void> {
  if (!isConfirmed && !hasTerminal())
    throw new InputError(
      "Nothing was changed, since there is no terminal to ask on. Give --yes to write this.",
    );
  if (!isConfirmed && !(await confirm("\nWrite this?", process.stdin, process.stderr)))
    throw new InputError("Nothing was changed.");
  const { id } = await saveFiles(edits, label);
  await print(
    `\nWrote ${new Intl.ListFormat("en").format(edits.map(({ path }) => oneLine(path)))}. To take it back: whyask undo ${id}`,
  );
}
