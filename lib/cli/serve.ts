import { once } from "node:events";
import { createServer } from "node:http";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { print } from "./output";
import { builtSite, listen, portFrom, sendingFilesOf } from "./site";

const DEFAULT_PORT = "4747";

export const help = `Serve the dashboard on this machine only, until interrupted.

Usage: whyask serve [--port PORT]

  --port PORT  default: ${DEFAULT_PORT}; 0 picks a free one

The browser keeps saved policies by address, so use the same port each time.
It reads none of your files. For that, there is whyask open.`;

export async function run(args: string[]): Promise<number> {
  const port = portFrom(readFlags(args, { port: { type: "string" } }).values.port ?? DEFAULT_PORT);
  const server = createServer(sendingFilesOf(builtSite()));
  await print(`whyask is at ${await listen(server, port)}`);
  await once(server, "close");
  return EXIT.ok;
}
