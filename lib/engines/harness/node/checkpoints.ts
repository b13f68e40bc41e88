import { chmodSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { isWithin } from "../../../shell/paths";
import { InputError } from "../../../trace/input-error";
import { followLinks, ifMissing, inRealFolder, inspect, outermost, stateFolder } from "./file-system";
import { editTexts, HalfEditedError, type TextEdit } from "./edit-texts";
import { clearDrafts, remove, replaceText } from "./replace";
import { checkStored, entrySchema, listEntries, restoreEntries, storeFiles } from "./snapshot";

export interface Checkpoint {
  /** Counts up from 1. */
  readonly id: number;
  /** When it was taken, in ISO 8601. */
  readonly time: string;
  /** What was about to happen. */
  readonly label: string;
  readonly paths: readonly string[];
  readonly bytes: number;
  /** What else may have changed, and is not put back by restoring it. Absent if there is nothing. */
  readonly notCovered?: readonly string[];
}

interface Restoration {
  readonly restored: Checkpoint;
  readonly replaced: Checkpoint;
}

export interface StoreOptions {
  readonly folder?: string;
  /** For all checkpoints together. One may take half, which leaves room to undo it. */
  readonly maxBytes?: number;
  readonly maxCount?: number;
}

// These are built on first use, which most runs of the hook never come to.
const summarySchema = z.lazy(() =>
  z.object({
    format: z.literal(1),
    time: z.string(),
    label: z.string(),
    paths: z.array(z.string()),
    bytes: z.number(),
    notCovered: z.optional(z.array(z.string())),
  }),
);

/** The latest call that may have changed files when none was saved, and the newest checkpoint at that time. */
const unsavedSchema = z.lazy(() =>
  z.object({
    label: z.string(),
    notCovered: z.array(z.string()),
    after: z.optional(z.number()),
  }),
);
const UNSAVED = "unsaved.json";
/** While an undo is under way, this file in its own checkpoint holds the number that it restores. */
const UNFINISHED = "unfinished-undo.json";
const EDITS = "edits.json";
const editsSchema = z.lazy(() =>
  z.array(z.object({ path: z.string(), before: z.optional(z.string()), after: z.optional(z.string()) })),
);
const DRAFT = "draft-";
const ABANDONED_AFTER_MS = 3_600_000;
const MAX_LABEL = 500;

/**
 * A folder of numbered checkpoints. Each is built as a draft and gets its number by one rename,
 * so a kill at any moment leaves only whole checkpoints, and two processes never share a number.
 */
export class CheckpointStore {
  private readonly folder: string;
  private readonly maxBytes: number;
  private readonly maxCount: number;

  constructor({
    folder = join(stateFolder(), "checkpoints"),
    maxBytes = 500e6,
    maxCount = 200,
  }: StoreOptions = {}) {
    this.folder = resolve(folder);
    this.maxBytes = maxBytes;
    this.maxCount = maxCount;
  }

  /** Records what is at each path: a file, a link, a folder with all that it holds, or nothing. */
  async snapshot(
    paths: readonly string[],
    label: string,
    notCovered: readonly string[] = [],
  ): Promise<Checkpoint> {
    const checkpoint = await this.add(paths, label, notCovered);
    await this.prune();
    return checkpoint;
  }

  /** Records a call for which nothing could be saved, so that an undo does not take an older checkpoint for it. */
  async noteUnsaved(label: string, notCovered: readonly string[]): Promise<void> {
    await this.makeFolder();
    const [after] = await this.ids();
    const note = JSON.stringify({ label: label.slice(0, MAX_LABEL), notCovered, after });
    // The hook does this for most commands, and has no time to start Node's threads for files.
    const draft = join(this.folder, `${DRAFT}${process.pid}-${Math.random().toString(36).slice(2)}`);
    writeFileSync(draft, note, { mode: 0o600, flag: "wx" });
    renameSync(draft, join(this.folder, UNSAVED));
  }

  /** Gives a file new text, whole or not at all, after a checkpoint of it. A link is written through. */
  async write(path: string, text: string, label: string): Promise<Checkpoint> {
    const real = await followLinks(path);
    const checkpoint = await this.snapshot([real], label);
    await replaceText(real, text, this.folder);
    return checkpoint;
  }

  /**
   * Changes several text files after one checkpoint, which also notes their new text. If one cannot be written, or no
   * longer holds its old text, all stay as they were.
   */
  async save(given: readonly TextEdit[], label: string): Promise<Checkpoint> {
    const edits = await Promise.all(
      given.map(async (edit) => ({ ...edit, path: await followLinks(edit.path) })),
    );
    const paths = edits.map(({ path }) => path);
    if (new Set(paths).size < paths.length)
      throw new InputError(
        `Two of these are the same file, so change one at a time: ${given.map(({ path }) => path).join(", ")}`,
      );
    const checkpoint = await this.add(paths, label, [], { [EDITS]: edits });
    await editTexts(edits, this.folder).catch(async (error: unknown) => {
      if (!(error instanceof HalfEditedError)) await remove(join(this.folder, String(checkpoint.id)));
      throw error;
    });
    await this.prune();
    return checkpoint;
  }

  /** What `save` wrote after this checkpoint. Absent for a checkpoint of any other kind. */
  editsOf(id: number): Promise<readonly TextEdit[] | undefined> {
    return this.read(`${id}/${EDITS}`, editsSchema);
  }

  /** The checkpoint that an undo with no number takes: the newest, or the one whose undo has just failed. */
  async latest(): Promise<number | undefined> {
    const [newest] = await this.ids();
    await this.checkLatestWasSaved(newest);
    return (await this.unfinishedUndo()) ?? newest;
  }

  /** The newest first. One that cannot be read is passed over. */
  async list(): Promise<Checkpoint[]> {
    const checkpoints = await Promise.all((await this.ids()).map((id) => this.summary(id)));
    return checkpoints.filter((checkpoint) => checkpoint !== undefined);
  }

  /**
   * Puts back a checkpoint: by default the newest, or the one whose undo has just failed.
   * What that replaces becomes a checkpoint itself.
   */
  async restore(id?: number): Promise<Restoration> {
    const unfinished = await this.unfinishedUndo();
    const wanted = id ?? (await this.latest());
    if (wanted === undefined) throw new InputError("There is no checkpoint to restore.");
    const folder = join(this.folder, String(wanted));
    if (!(await inspect(folder))) throw new InputError(`There is no checkpoint ${wanted}.`);
    const restored = await this.summary(wanted);
    const entries = await this.read(`${wanted}/entries.json`, z.array(entrySchema));
    if (!restored || !entries)
      throw new InputError(`Checkpoint ${wanted} cannot be read, so nothing was restored.`);
    await checkStored(entries, folder);
    const label = `${wanted === unfinished ? "the rest of the " : ""}undo of checkpoint ${wanted}`;
    const replaced = await this.add(restored.paths, label, [], { [UNFINISHED]: wanted });
    try {
      for (const parent of new Set(restored.paths.map((path) => dirname(path)))) await clearDrafts(parent);
      await restoreEntries(entries, folder);
    } catch (error) {
      throw new InputError(
        `The undo stopped part-way, so checkpoint ${wanted} is not restored: ${(error as Error).message}\n` +
          `Mend that, and undo ${wanted} again. The files as they were before this try are checkpoint ${replaced.id}.`,
      );
    }
    await rm(join(this.folder, String(replaced.id), UNFINISHED));
    await this.prune();
    return { restored, replaced };
  }

  private async unfinishedUndo(): Promise<number | undefined> {
    const [newest] = await this.ids();
    return newest && this.read(`${newest}/${UNFINISHED}`, z.number());
  }

  private async checkLatestWasSaved(newest: number | undefined): Promise<void> {
    const unsaved = await this.read(UNSAVED, unsavedSchema);
    if (!unsaved || unsaved.after !== newest) return;
    const earlier = newest && (await this.summary(newest));
    const lines = [
      `Nothing was restored, because no file was saved before: ${unsaved.label}`,
      ...unsaved.notCovered.map((gap) => `Not covered: ${gap}`),
      ...(earlier ? [`To go further back, undo ${earlier.id}, from before: ${earlier.label}`] : []),
    ];
    throw new InputError(lines.map((line) => line.replaceAll("\n", "⏎")).join("\n"));
  }

  private async makeFolder(): Promise<void> {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    chmodSync(this.folder, 0o700);
  }

  private async add(
    given: readonly string[],
    label: string,
    gaps: readonly string[],
    notes: Readonly<Record<string, unknown>> = {},
  ): Promise<Checkpoint> {
    const paths = outermost(await Promise.all(given.map((path) => inRealFolder(resolve(path)))));
    const ownFolder = await inRealFolder(this.folder);
    const holder = paths.find((path) => isWithin(ownFolder, path));
    if (holder) throw new InputError(`${holder} holds the checkpoints themselves.`);
    const { entries, bytes, leftOut } = await listEntries(paths, this.maxBytes / 2);
    const notCovered = [...gaps, ...leftOut.map((path) => `${path}, which is no ordinary file`)];
    await this.makeFolder();
    const draft = await mkdtemp(join(this.folder, DRAFT));
    try {
      const listing = JSON.stringify(entries);
      const summary = {
        time: new Date().toISOString(),
        label: label.slice(0, MAX_LABEL),
        paths,
        bytes: bytes + listing.length,
        ...(notCovered.length > 0 && { notCovered }),
      };
      await storeFiles(entries, draft);
      await writeFile(join(draft, "entries.json"), listing, { mode: 0o600 });
      await writeFile(join(draft, "summary.json"), JSON.stringify({ format: 1, ...summary }), {
        mode: 0o600,
      });
      for (const [name, note] of Object.entries(notes))
        await writeFile(join(draft, name), JSON.stringify(note), { mode: 0o600 });
      return { id: await this.number(draft), ...summary };
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }

  private async number(draft: string): Promise<number> {
    for (let id = ((await this.ids())[0] ?? 0) + 1; ; id++) {
      try {
        await rename(draft, join(this.folder, String(id)));
        return id;
      } catch (error) {
        // Another process took this number first.
        if (!["ENOTEMPTY", "EEXIST"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      }
    }
  }

  private async names(): Promise<string[]> {
    try {
      return readdirSync(this.folder);
    } catch (error) {
      return ifMissing(error as NodeJS.ErrnoException) ?? [];
    }
  }

  private async ids(): Promise<number[]> {
    return (await this.names())
      .filter((name) => /^[1-9]\d*$/.test(name))
      .map(Number)
      .sort((a, b) => b - a);
  }

  private read<Value>(name: string, schema: z.ZodMiniType<Value>): Promise<Value | undefined> {
    return readFile(join(this.folder, name), "utf8")
      .then((text) => schema.parse(JSON.parse(text)))
      .catch(() => undefined);
  }

  private async summary(id: number): Promise<Checkpoint | undefined> {
    const found = await this.read(`${id}/summary.json`, summarySchema);
    if (!found) return undefined;
    const { format, ...summary } = found;
    return { id, ...summary };
  }

  private async prune(): Promise<void> {
    let bytes = 0;
    for (const [index, id] of (await this.ids()).entries()) {
      bytes += (await this.summary(id))?.bytes ?? 0;
      // Renamed first, so that a half-deleted checkpoint is never listed.
      if (index > 0 && (index >= this.maxCount || bytes > this.maxBytes))
        await rename(join(this.folder, String(id)), join(this.folder, `old-${id}`)).catch(ifMissing);
    }
    for (const name of await this.names()) {
      const path = join(this.folder, name);
      const age = name.startsWith(DRAFT) ? Date.now() - ((await inspect(path))?.mtimeMs ?? 0) : 0;
      if (name.startsWith("old-") || age > ABANDONED_AFTER_MS)
        await rm(path, { recursive: true, force: true });
    }
  }
}
