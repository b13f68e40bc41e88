import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { InputError } from "../trace/input-error";
import { fileError } from "../workspace/files";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { print } from "./output";

const HOST = "127.0.0.1";
const DEFAULT_PORT = "4747";

// This file is two folders down, both in a checkout (lib/cli) and in the package (dist/js).
const SITE = fileURLToPath(new URL("../../out", import.meta.url));

export const help = `Serve the dashboard on this machine only, until interrupted.

Usage: whyask serve [--port PORT]

  --port PORT  default: ${DEFAULT_PORT}; 0 picks a free one

The browser keeps saved policies by address, so use the same port each time.`;

export function siteServer(folder: string): Server {
  // `dev` looks each file up afresh and has the browser revalidate, so an upgrade shows at once.
  const sendFile = sirv(folder, { dev: true, etag: true });
  return createServer((request, response) => {
    if (request.method !== "GET" && request.method !== "HEAD")
      return void response.writeHead(405, { allow: "GET, HEAD" }).end();
    // A server may always send the whole file, and sirv throws on a range such as `bytes=5-1`.
    delete request.headers.range;
    try {
      sendFile(request, response);
    } catch {
      response.destroy();
    }
  });
}

export async function run(args: string[]): Promise<number> {
  const { port = DEFAULT_PORT } = readFlags(args, { port: { type: "string" } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new InputError(`--port cannot be "${port}". It takes a number from 0 to 65535.`);
  if (!existsSync(join(SITE, "index.html")))
    throw new InputError("The site is not built yet. Run npm run build.");
  const server = siteServer(SITE);
  await once(server.listen(Number(port), HOST), "listening").catch((error: unknown) => {
    throw fileError(`--port ${port}`, error);
  });
  await print(`whyask is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
  await once(server, "close");
  return EXIT.ok;
}
