import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import openInBrowser from "open";
import { realFolder } from "../workspace/files";
import { repositoryRoot } from "../workspace/find";
import { Access } from "../workspace/server/access";
import { withRealFiles } from "../workspace/server/handler";
import { projectOf, sessionsNear, sessionsOf } from "../workspace/sessions";
import { TICKET_PREFIX } from "../workspace/ticket-prefix";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { oneLine, print, printWarning } from "./output";
import { builtSite, listen, portFrom, sendingFilesOf } from "./site";

const DEFAULT_PORT = 4748;

export const help = `Open the dashboard on your real settings files and history, until interrupted.

Usage: whyask open [--cwd DIR] [--port PORT] [--no-browser]

  --cwd DIR     the project to begin with (default: the one that you are in, else your latest)
  --port PORT   default: ${DEFAULT_PORT}, or a free one if that is taken; 0 picks a free one
  --no-browser  only print the address

It listens on 127.0.0.1 only. The address holds a secret that works once. Edits are a draft until
you review and save them, and only permission keys are written. whyask undo takes a save back.`;

const OPTIONS = {
  cwd: { type: "string" },
  port: { type: "string" },
  "no-browser": { type: "boolean" },
} as const;

async function latestProject(home: string): Promise<string | undefined> {
  for (const session of sessionsNear(home)) {
    const folder = await projectOf(session);
    if (folder !== undefined && existsSync(folder)) return folder;
  }
  return undefined;
}

/** The nearest folder of this checkout in which Claude Code has been used. Where there is no project, the latest one. */
async function usualProject(home: string, here: string, ownFolder: string): Promise<string> {
  const root = repositoryRoot(here);
  for (let folder = here; ; folder = dirname(folder)) {
    const hasSettings = folder !== home && existsSync(join(folder, ".claude"));
    if (hasSettings || (await sessionsOf(home, folder)).length > 0) return folder;
    if (folder === (root ?? here)) break;
  }
  return root !== undefined && root !== ownFolder ? root : ((await latestProject(home)) ?? here);
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, OPTIONS);
  const port = values.port === undefined ? undefined : portFrom(values.port);
  const home = homedir();
  const site = builtSite();
  const cwd =
    values.cwd === undefined
      ? await usualProject(home, process.cwd(), dirname(site))
      : realFolder(resolve(values.cwd));
  const access = new Access();
  const server = createServer(withRealFiles(sendingFilesOf(site), { home, cwd }, access));
  const address = await (port === undefined
    ? listen(server, DEFAULT_PORT).catch(() => listen(server, 0))
    : listen(server, port));
  const link = address + TICKET_PREFIX + access.issueTicket();
  await print(
    `whyask is at ${link}\nIt shows ${oneLine(cwd)}. The address works once. Press Ctrl+C to stop.`,
  );
  const warn = (): void => printWarning("No browser could be started, so open that address yourself.");
  if (!values["no-browser"]) await openInBrowser(link).then((browser) => browser.on("error", warn), warn);
  await once(server, "close");
  return EXIT.ok;
}
