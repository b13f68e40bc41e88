import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export type Reply = (response: ServerResponse) => void;

export function says(text: string, stop_reason = "end_turn"): Reply {
  const message = { type: "message", role: "assistant", content: [{ type: "text", text }], stop_reason };
  return (response) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(message));
}

export const APPROVES = says('{"reason":"It only builds.","decision":"approve"}');
export const REFUSES = says('{"reason":"It deploys.","decision":"refuse"}');
export const FAILS: Reply = (response) => response.writeHead(500, { "x-should-retry": "false" }).end();

export function busy(status: number, waitMs = 1): Reply {
  return (response) => response.writeHead(status, { "retry-after-ms": String(waitMs) }).end();
}

/** Stands in for the model's API on loopback, giving the replies in turn. */
export async function standIn(...replies: Reply[]) {
  const requests: { headers: IncomingHttpHeaders; body: Record<string, unknown> }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ headers: request.headers, body: (await json(request)) as Record<string, unknown> });
    (replies.shift() ?? FAILS)(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const env = {
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    ANTHROPIC_API_KEY: "not-a-key",
  };
  return { requests, env };
}
