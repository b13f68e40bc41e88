// The page names a file by its role, never by a path, and sends its text without the secrets.
import { withHiddenValues } from "../../engines/claude";
import { EditedMeanwhileError, followLinks, type TextEdit } from "../../engines/harness/node";
import { parseJsonObject } from "../../policy/json";
import { jsonChanges, withJsonChanges } from "../../policy/json-changes";
import { InputError } from "../../trace/input-error";
import { textOf, WRITABLE_FILES, type FileChange, type WritableFile } from "../draft";
import { isKeptKey, keptFileWith, keptText, withKept } from "../kept";
import { checkLoads, permittedChanges } from "../permitted";
import { checkNotManaged } from "../save";
import type { RealFiles } from "./open-project";

function pathOf({ shown }: RealFiles, file: WritableFile): string {
  const path = shown.paths[file];
  if (path === undefined) throw new InputError(`There is no place for the ${file} file.`);
  return path;
}

/** The real file with the page's change made in it. */
export async function editFor(real: RealFiles, { file, before, after }: FileChange): Promise<TextEdit> {
  const path = pathOf(real, file);
  await checkNotManaged(path);
  if (before !== textOf(real.shown.policy, file)) throw new EditedMeanwhileError(path);
  if (file === "kept") {
    if (real.shown.keptProblem) throw new InputError(real.shown.keptProblem);
    const wanted = keptText(withKept(real.shown.policy, after, "The new tests, families and guarantees"));
    return { path, before: real.keptFile, after: keptFileWith(real.keptFile, before, wanted) };
  }
  const text = real.workspace.policy.settings[file];
  const edited = withJsonChanges(text ?? "", permittedChanges(before, after, path));
  checkLoads(edited, file, path);
  return { path, before: text, after: edited };
}

/** By where a write to each lands, this project's files. */
export async function filesByPath(real: RealFiles): Promise<Map<string, WritableFile>> {
  const entries = WRITABLE_FILES.filter((file) => real.shown.paths[file] !== undefined).map(
    async (file) => [await followLinks(pathOf(real, file)), file] as const,
  );
  return new Map(await Promise.all(entries));
}

/** An edit that came from a checkpoint, as the page may see it. It is held to the same limits as the page's own. */
export async function changeFor(real: RealFiles, file: WritableFile, edit: TextEdit): Promise<FileChange> {
  await checkNotManaged(edit.path);
  if (file !== "kept") {
    permittedChanges(edit.before, edit.after, edit.path);
    const [before, after] = [edit.before, edit.after].map((text) => text && withHiddenValues(text));
    return { file, before, after };
  }
  const [was, is] = [edit.before, edit.after].map((text) => parseJsonObject(text, edit.path));
  if (jsonChanges(was, is).some(({ path: [key = ""] }) => !isKeptKey(key)))
    throw new InputError(`Only tests, families and guarantees can be written to ${edit.path}.`);
  const [before, after] = [edit.before, edit.after].map((text) =>
    keptText(withKept(real.shown.policy, text, edit.path)),
  );
  return { file, before, after };
}
