import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { EditedMeanwhileError } from "../../engines/harness/node";
import { parseJsonObject } from "../../policy/json";
import type { Place } from "../../shell/paths";
import { InputError } from "../../trace/input-error";
import { MAX_FILE_BYTES } from "../../trace/limits";
import { fileError } from "../files";
import { API_PATH, type Admission, type Api } from "../protocol";
import { hasOwnHost, hasOwnOrigin, type Access } from "./access";
import { serviceFor } from "./api";

/** Four files, each before and after. */
const MAX_REQUEST_BYTES = 10 * MAX_FILE_BYTES;
const MAX_TICKET_REQUEST_BYTES = 1_000;

/** No other site may frame the page or keep a handle on it. The last tells the page that its server is this one. */
const HEADERS = {
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "server-timing": "whyask-open",
};

class Refusal extends InputError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

async function bodyOf(request: IncomingMessage, limit: number): Promise<Record<string, unknown>> {
  if (!(Number(request.headers["content-length"]) <= limit))
    throw new Refusal(413, `A request must state its length, which can be at most ${limit} bytes.`);
  return parseJsonObject(await text(request), "The request");
}

function reply(response: ServerResponse, status: number, body: object): void {
  if (!response.headersSent)
    response.writeHead(status, { "content-type": "application/json", "cache-control": "no-store" });
  response.end(`${JSON.stringify(body)}\n`);
}

function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  if (error instanceof EditedMeanwhileError) return 409;
  return error instanceof InputError ? 400 : 500;
}

/** Puts the real files behind the site. */
export function withRealFiles(site: RequestListener, start: Place, access: Access): RequestListener {
  const { methods, history } = serviceFor(start, access);

  async function admit(request: IncomingMessage): Promise<Admission> {
    const admitted = access.trade(String((await bodyOf(request, MAX_TICKET_REQUEST_BYTES)).ticket));
    if (!admitted) throw new Refusal(401, "This link has been used already, or has expired.");
    return { ...admitted, folder: start.cwd };
  }

  async function answer(name: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== "POST") throw new Refusal(405, "Only POST is answered here.");
    if (!hasOwnOrigin(request)) throw new Refusal(403, "Only whyask's own page may ask.");
    if (name === "admit") return reply(response, 200, await admit(request));
    if (!access.admits(request)) throw new Refusal(401, "This page has no access to your files.");
    const body = await bodyOf(request, MAX_REQUEST_BYTES);
    if (Object.hasOwn(methods, name)) return reply(response, 200, await methods[name as keyof Api](body));
    if (name !== "history") throw new Refusal(404, "There is no such request.");
    const closed = new AbortController();
    response.on("close", () => closed.abort()).setHeader("cache-control", "no-store");
    await history(body, (piece) => response.write(`${JSON.stringify(piece)}\n`), closed.signal);
    response.end();
  }

  return (request, response) => {
    const { url = "" } = request;
    response.setHeaders(new Map(Object.entries(HEADERS)));
    if (!hasOwnHost(request))
      return reply(response, 403, { problem: "Use the address that whyask printed." });
    if (!url.startsWith(API_PATH)) return site(request, response);
    answer(url.slice(API_PATH.length), request, response).catch((thrown: NodeJS.ErrnoException) => {
      const error = fileError(thrown.path ?? "A file", thrown) as Error;
      reply(response, statusOf(error), { problem: error.message });
    });
  };
}
