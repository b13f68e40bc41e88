import { CheckpointStore, type Checkpoint, type TextEdit } from "../engines/harness/node";
import { InputError } from "../trace/input-error";
import { fileError } from "../workspace/files";
import { reversalOf, saveFiles, undoLabel } from "../workspace/save";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { oneLine, paint, print, printJson } from "./output";

export const help = `Put files back as they were before a save, a gated command or whyask apply.

Usage: whyask undo [--whole] [NUMBER]
       whyask undo --list [--json]

  NUMBER   the checkpoint to restore (default: the latest, whichever folder it came from)
  --whole  put back the whole files of a save, without the edits made to them since
  --list   show all checkpoints, the latest first
  --json   print the list as JSON

A save, from whyask open or --write, is taken back alone: later edits to its files stay.
An undo takes a checkpoint of what it replaces, so a second undo reverses the first.
To go further back, give a number. After an undo that failed, the next one finishes it.
If the command may have changed more than was saved, the undo says what is not covered.`;

const LINES_SHOWN = 10;

function indented(lines: readonly string[]): string[] {
  const more = lines.length > LINES_SHOWN ? [`and ${lines.length - LINES_SHOWN} more`] : [];
  return [...lines.slice(0, LINES_SHOWN).map(oneLine), ...more].map((line) => `      ${line}`);
}

function pathLines({ paths, notCovered = [] }: Checkpoint): string {
  return [...indented(paths), ...indented(notCovered.map((gap) => `Not covered: ${gap}`))].join("\n");
}

async function list(store: CheckpointStore, asJson: boolean): Promise<void> {
  const checkpoints = await store.list();
  if (asJson) return printJson({ checkpoints });
  if (checkpoints.length === 0) return print("There are no checkpoints.");
  for (const checkpoint of checkpoints) {
    const { id, time, label } = checkpoint;
    const when = new Date(time).toLocaleString("sv-SE");
    await print(
      `${paint("bold", String(id).padStart(4))}  ${when}  before: ${oneLine(label)}\n${pathLines(checkpoint)}`,
    );
  }
}

async function report(done: string, restored: Checkpoint, replaced: Checkpoint): Promise<void> {
  await print(
    `${done} checkpoint ${restored.id}, from before: ${oneLine(restored.label)}\n${pathLines(restored)}`,
  );
  await print(`What that replaced is checkpoint ${replaced.id}.`);
}

async function takeBack(save: Checkpoint, saved: readonly TextEdit[]): Promise<void> {
  const { edits, editedSince } = await reversalOf(save.id, saved);
  if (edits.length === 0)
    return print(`Nothing to undo: the files no longer hold what was saved after checkpoint ${save.id}.`);
  const replaced = await saveFiles(edits, undoLabel(save.id));
  await report(editedSince.length > 0 ? "Took back the save after" : "Restored", save, replaced);
  for (const path of editedSince) await print(`Later edits to ${oneLine(path)} were kept.`);
}

async function restore(store: CheckpointStore, number: string | undefined, isWhole = false): Promise<void> {
  if (number !== undefined && !/^\d+$/.test(number))
    throw new InputError(`"${number}" is not a checkpoint's number. See whyask undo --list.`);
  const id = number === undefined ? await store.latest() : Number(number);
  const saved = id === undefined || isWhole ? undefined : await store.editsOf(id);
  const save = saved && (await store.list()).find((checkpoint) => checkpoint.id === id);
  if (save) return takeBack(save, saved);
  const { restored, replaced } = await store.restore(id);
  await report(restored.notCovered ? "Partial undo to" : "Restored", restored, replaced);
}

export async function run(args: string[]): Promise<number> {
  const options = {
    list: { type: "boolean" },
    json: { type: "boolean" },
    whole: { type: "boolean" },
  } as const;
  const { values, positionals } = readFlags(args, options, { allowPositionals: true });
  if (positionals.length > (values.list ? 0 : 1) || (values.json && !values.list))
    throw new InputError("Give one checkpoint's number, or --list. See --help.");
  const store = new CheckpointStore();
  const work = values.list ? list(store, values.json ?? false) : restore(store, positionals[0], values.whole);
  await work.catch((error: NodeJS.ErrnoException) => {
    throw fileError(error.path ?? "The checkpoint store", error);
  });
  return EXIT.ok;
}
