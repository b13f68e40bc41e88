// A draft is a policy that began as a project's real files. The page and the server share this file.
import { dequal } from "dequal/lite";
import { SOURCES, type ClaudeContext, type ClaudePolicy, type Source } from "../engines/claude";
import { withJsonChanges } from "../policy/json-changes";
import { mapVersions, mergeJson, type Side, type Versions } from "../policy/json-merge";
import { InputError } from "../trace/input-error";
import { keptText, withKept } from "./kept";
import { mergeTexts, type Conflict } from "./merge";
import { checkLoads, sortChanges } from "./permitted";

export const WRITABLE_FILES = ["user", "project", "local", "kept"] as const;
export type WritableFile = (typeof WRITABLE_FILES)[number];
export type DraftFile = Source | "kept";

const DRAFT_FILES: readonly DraftFile[] = [...SOURCES, "kept"];

/** `undefined` is a file that does not exist. */
export interface TextChange {
  readonly before?: string;
  readonly after?: string;
}

export interface FileChange extends TextChange {
  readonly file: WritableFile;
}

export function describeDraftFile(file: DraftFile): string {
  return file === "kept" ? "the tests, families and guarantees" : `the ${file} settings`;
}

export function textOf(policy: ClaudePolicy, file: DraftFile): string | undefined {
  return file === "kept" ? keptText(policy) : policy.settings[file];
}

function withText(policy: ClaudePolicy, file: DraftFile, text: string | undefined): ClaudePolicy {
  if (text === textOf(policy, file)) return policy;
  if (file === "kept") return withKept(policy, text);
  const { [file]: replaced, ...others } = policy.settings;
  return { ...policy, settings: text === undefined ? others : { ...others, [file]: text } };
}

export function withChanges(policy: ClaudePolicy, changes: readonly FileChange[]): ClaudePolicy {
  return changes.reduce((changed, { file, after }) => withText(changed, file, after), policy);
}

/** The policy with the files of `other`. What was found around them, such as the trust, stays as it is now. */
export function withFilesOf(policy: ClaudePolicy, other: ClaudePolicy): ClaudePolicy {
  const start = { ...policy, exceptions: other.exceptions };
  return DRAFT_FILES.reduce<ClaudePolicy>((next, file) => withText(next, file, textOf(other, file)), start);
}

export function differsFromFiles(draft: ClaudePolicy, disk: ClaudePolicy): boolean {
  return (
    !dequal(draft.exceptions, disk.exceptions) ||
    DRAFT_FILES.some((file) => textOf(draft, file) !== textOf(disk, file))
  );
}

export interface FileConflict extends Conflict {
  readonly file: DraftFile;
}

/** The draft (`mine`) as if it had been made from the files as they are now (`theirs`). */
export function rebase(
  policies: Versions<ClaudePolicy>,
  winner: Side,
): { readonly draft: ClaudePolicy; readonly conflicts: readonly FileConflict[] } {
  const { name, exceptions } = policies.mine;
  const contexts = mapVersions(policies, ({ context }) => context);
  const context = mergeJson(contexts, () => "mine") as ClaudeContext;
  let draft: ClaudePolicy = { ...policies.theirs, name, exceptions, context };
  const conflicts: FileConflict[] = [];
  for (const file of DRAFT_FILES) {
    const texts = mapVersions(policies, (policy) => textOf(policy, file));
    const merged = mergeTexts(texts, winner);
    conflicts.push(...merged.conflicts.map((conflict) => ({ ...conflict, file })));
    draft = withText(draft, file, merged.text);
  }
  return { draft, conflicts };
}

export interface SavePlan {
  readonly changes: readonly FileChange[];
  /** What the draft holds and a save does not write, each as a sentence. */
  readonly leftOut: readonly string[];
}

const EXCEPTIONS_LEFT_OUT =
  "An exception needs whyask's hook, which this page never installs. Download the policy under Export, and run whyask apply.";

function planFile(file: DraftFile, before: string | undefined, draft: string | undefined): SavePlan {
  if (before === draft) return { changes: [], leftOut: [] };
  if (file === "kept") return { changes: [{ file, before, after: draft }], leftOut: [] };
  if (file === "managed" || file === "flag")
    return { changes: [], leftOut: [`The ${file} settings are never written.`] };
  try {
    const { permitted, refusedKeys } = sortChanges(before, draft, `The ${file} file`);
    const after = withJsonChanges(before ?? "", permitted);
    if (permitted.length > 0) checkLoads(after, file, `the ${file} file`);
    const others = refusedKeys.length > 0 ? refusedKeys.join(", ") : permitted.length === 0 && "its layout";
    return {
      changes: permitted.length > 0 ? [{ file, before, after }] : [],
      leftOut: others
        ? [`Only permission keys are written, so the ${file} file keeps ${others} as it is.`]
        : [],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      changes: [],
      leftOut: [`${error.message} Mend that, in your editor if it is in the real file.`],
    };
  }
}

/** What a save of this draft would write, and what it would not. */
export function planSave(disk: ClaudePolicy, draft: ClaudePolicy): SavePlan {
  const plans = DRAFT_FILES.map((file) => planFile(file, textOf(disk, file), textOf(draft, file)));
  return {
    changes: plans.flatMap(({ changes }) => changes),
    leftOut: [
      ...plans.flatMap(({ leftOut }) => leftOut),
      ...(dequal(draft.exceptions, disk.exceptions) ? [] : [EXCEPTIONS_LEFT_OUT]),
    ],
  };
}

export interface ReviewScope {
  /** Absent when there is only one. */
  readonly title?: string;
  readonly before: ClaudePolicy;
  readonly after: ClaudePolicy;
}

/** Where a change is to be compared. A project's own rules can hide what the user file lets run everywhere else. */
export function scopesOf(before: ClaudePolicy, after: ClaudePolicy): ReviewScope[] {
  const alone = (policy: ClaudePolicy): ClaudePolicy => ({
    ...withText(withText(policy, "project", undefined), "local", undefined),
    moreSettings: policy.moreSettings?.filter(({ source }) => source === "managed"),
  });
  if (before.settings.user === after.settings.user) return [{ before, after }];
  return [
    { title: "In this project", before, after },
    { title: "In a project with no settings of its own", before: alone(before), after: alone(after) },
  ];
}

export const USER_FILE_CAUTION =
  "The user settings hold in all of your projects. Those with rules of their own were not compared.";

/**
 * The files of a project that a plan may change, by their paths. A worktree's or a sub-folder's rules go in the
 * repository's local file, and not in a project file of their own.
 */
export function tunableFiles(
  { user, project, local }: Readonly<Partial<Record<DraftFile, string>>>,
  folder: string,
): Partial<Record<Source, string>> {
  const isRepository = local?.startsWith(folder) && local.slice(folder.length + 1).startsWith(".claude");
  return { ...(user && { user }), ...(project && isRepository && { project }), ...(local && { local }) };
}
