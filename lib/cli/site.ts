import { once } from "node:events";
import { existsSync } from "node:fs";
import type { RequestListener, Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { InputError } from "../trace/input-error";
import { fileError } from "../workspace/files";

const HOST = "127.0.0.1";

// This file is two folders down, both in a checkout (lib/cli) and in the package (dist/js).
const SITE = fileURLToPath(new URL("../../out", import.meta.url));

export function builtSite(): string {
  if (existsSync(join(SITE, "index.html"))) return SITE;
  throw new InputError("The site is not built yet. Run npm run build.");
}

export function sendingFilesOf(folder: string): RequestListener {
  // `dev` looks each file up afresh and has the browser revalidate, so an upgrade shows at once.
  const sendFile = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    if (request.method !== "GET" && request.method !== "HEAD")
      return void response.writeHead(405, { allow: "GET, HEAD" }).end();
    // A server may always send the whole file, and sirv throws on a range such as `bytes=5-1`.
    delete request.headers.range;
    try {
      sendFile(request, response);
    } catch {
      response.destroy();
    }
  };
}

export function portFrom(flag: string): number {
  if (/^\d+$/.test(flag) && Number(flag) <= 65_535) return Number(flag);
  throw new InputError(`--port cannot be "${flag}". It takes a number from 0 to 65535.`);
}

/** Listens on this machine only, and returns the address. */
export async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen(port, HOST), "listening").catch((error: unknown) => {
    throw fileError(`--port ${port}`, error);
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
