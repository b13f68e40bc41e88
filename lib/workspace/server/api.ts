import { existsSync } from "node:fs";
import { dequal } from "dequal/lite";
import * as z from "zod/mini";
import { CheckpointStore, EditedMeanwhileError, type TextEdit } from "../../engines/harness/node";
import { validate } from "../../policy/validate";
import type { Place } from "../../shell/paths";
import { InputError } from "../../trace/input-error";
import { remembered } from "../../trace/remembered";
import { WRITABLE_FILES, type FileChange } from "../draft";
import { readWorkspace } from "../find";
import type { Api, HistoryPiece, Save } from "../protocol";
import { reversalOf, saveFiles, undoLabel } from "../save";
import { listProjects, sessionsOf } from "../sessions";
import type { Access } from "./access";
import { agentFilesFor } from "./agent-policies";
import { changeFor, editFor, filesByPath } from "./edits";
import { sendHistory } from "./history-stream";
import { OpenProject, readRealFiles } from "./open-project";

const text = z.optional(z.string());
const inProject = z.strictObject({ folder: z.string() });
const changeSchema = z.strictObject({ file: z.enum(WRITABLE_FILES), before: text, after: text });
const SCHEMAS = {
  look: z.extend(inProject, { version: text }),
  save: z.strictObject({ changes: z.array(z.extend(changeSchema, inProject.shape)) }),
  reversal: z.extend(inProject, { id: z.int() }),
  undo: z.extend(inProject, { id: z.int(), changes: z.array(changeSchema) }),
  history: z.extend(inProject, { changedAt: z.optional(z.number()) }),
};

type Methods = { readonly [Name in keyof Api]: (body: unknown) => Promise<ReturnType<Api[Name]>> };

export interface Service {
  readonly methods: Methods;
  history(body: unknown, send: (piece: HistoryPiece) => void, signal: AbortSignal): Promise<void>;
}

function read<Value>(schema: z.ZodMiniType<Value>, body: unknown): Value {
  return validate(schema, body, "The request");
}

async function savesOf(place: Place): Promise<Save[]> {
  const own = await filesByPath(await readRealFiles(place));
  const store = new CheckpointStore();
  const saves: Save[] = [];
  for (const { id, time, label, paths } of await store.list())
    if (paths.some((path) => own.has(path)) && (await store.editsOf(id)))
      saves.push({ id, time: Date.parse(time), label, paths });
  return saves;
}

/** The part of a save's reversal that is in this project's files, and the other files that the save changed. */
async function reversalIn(
  place: Place,
  id: number,
): Promise<{ edits: readonly TextEdit[]; changes: FileChange[]; otherPaths: string[] }> {
  const real = await readRealFiles(place);
  const own = await filesByPath(real);
  const saved = (await new CheckpointStore().editsOf(id)) ?? [];
  const here = saved.filter(({ path }) => own.has(path));
  if (here.length === 0) throw new InputError(`Checkpoint ${id} is not a save of this project's files.`);
  const { edits } = await reversalOf(id, here);
  const changes = edits.map((edit) => changeFor(real, own.get(edit.path) ?? "kept", edit));
  const otherPaths = saved.flatMap(({ path }) => (own.has(path) ? [] : path));
  return { edits, changes: await Promise.all(changes), otherPaths };
}

export function serviceFor(start: Place, access: Access): Service {
  const folders = new Set([start.cwd]);
  const projects = new Map<string, OpenProject>();
  let writing: Promise<unknown> = Promise.resolve();

  /** Only the project that whyask was started for, and those that have a history. */
  async function placeOf(folder: string): Promise<Place> {
    if (!folders.has(folder) && (await sessionsOf(start.home, folder)).length === 0)
      throw new InputError("That is not one of your projects.");
    if (!existsSync(folder)) throw new InputError(`${folder} no longer exists.`);
    folders.add(folder);
    return { home: start.home, cwd: folder };
  }

  /** Of two tabs that save at once, the second then sees what the first has written. */
  function write(label: string, prepare: () => Promise<readonly TextEdit[]>): Promise<{ id: number }> {
    const done = writing.then(async () => {
      const edits = (await prepare()).filter(({ before, after }) => before !== after);
      if (edits.length === 0) throw new InputError("There is nothing to change.");
      return { id: (await saveFiles(edits, label)).id };
    });
    writing = done.catch(() => undefined);
    return done;
  }

  const methods: Methods = {
    ticket: async () => ({ ticket: access.issueSpareTicket() }),
    projects: async () => ({
      projects: (await listProjects(start.home)).filter(({ folder }) => existsSync(folder)),
    }),
    async look(body) {
      const { folder, version } = read(SCHEMAS.look, body);
      const place = await placeOf(folder);
      const look = await remembered(projects, folder, () => new OpenProject(place)).look();
      return look.version === version ? {} : { look };
    },
    agentFiles: async (body) => ({ files: await agentFilesFor(await placeOf(read(inProject, body).folder)) }),
    save(body) {
      const { changes } = read(SCHEMAS.save, body);
      const editOf = async ({ folder, ...change }: (typeof changes)[number]): Promise<TextEdit> =>
        editFor(await readRealFiles(await placeOf(folder)), change);
      return write("whyask open", () => Promise.all(changes.map(editOf)));
    },
    saves: async (body) => ({ saves: await savesOf(await placeOf(read(inProject, body).folder)) }),
    async reversal(body) {
      const { folder, id } = read(SCHEMAS.reversal, body);
      const { changes, otherPaths } = await reversalIn(await placeOf(folder), id);
      return { changes, otherPaths };
    },
    undo(body) {
      const { folder, id, changes: seen } = read(SCHEMAS.undo, body);
      return write(undoLabel(id), async () => {
        const { edits, changes } = await reversalIn(await placeOf(folder), id);
        if (!dequal(JSON.parse(JSON.stringify(changes)), seen)) throw new EditedMeanwhileError("A file");
        return edits;
      });
    },
  };

  return {
    methods,
    async history(body, send, signal) {
      const { folder, changedAt } = read(SCHEMAS.history, body);
      await sendHistory((await readWorkspace(await placeOf(folder))).policy, changedAt, send, signal);
    },
  };
}
