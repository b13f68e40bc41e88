import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Call } from "../../../../../trace/call";

/** The user's one message. It tells the main conversation from the program's side requests. */
export const OPENING = "Propose each scripted call.";

/** The task to give a subagent, so that it too follows the script. */
export const SUBAGENT_TASK = "As a subagent, follow the script.";

export interface Script {
  /** The next call to propose, or nothing to end the turn. */
  next(isSubagent: boolean): (Call & { id: string }) | undefined;
  /** Auto mode's classifier was asked about the latest call. */
  onClassified(): void;
}

type Block = { type: "text"; text: string } | { type: "tool_use"; id: string; name: string; input: object };

function respond(
  response: ServerResponse,
  request: { model: string; stream?: boolean },
  block: Block,
): ServerResponse {
  const ending = { stop_reason: block.type === "text" ? "end_turn" : "tool_use" };
  const usage = { input_tokens: 1, output_tokens: 1 };
  const head = { type: "message", id: `msg_${randomUUID()}`, role: "assistant", model: request.model, usage };
  if (!request.stream)
    return response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ ...head, ...ending, content: [block] }));

  response.writeHead(200, { "content-type": "text/event-stream" });
  const emit = (type: string, data = {}): boolean =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const isText = block.type === "text";
  emit("message_start", { message: { ...head, content: [] } });
  emit("content_block_start", {
    index: 0,
    content_block: { ...block, ...(isText ? { text: "" } : { input: {} }) },
  });
  emit("content_block_delta", {
    index: 0,
    delta: isText
      ? { type: "text_delta", text: block.text }
      : { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
  });
  emit("content_block_stop", { index: 0 });
  emit("message_delta", { delta: ending, usage });
  emit("message_stop");
  return response.end();
}

/** A stand-in for the model's API, on the jail's own loopback. As the classifier, it blocks everything. */
export async function startModel(script: Script): Promise<{ url: string; stop(): void }> {
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming);
    if (incoming.url?.split("?")[0] !== "/v1/messages") return response.writeHead(404).end("{}");
    const request = JSON.parse(body);
    const first = JSON.stringify(request.messages[0]);
    if (request.tools?.length > 1 && (first.includes(OPENING) || first.includes(SUBAGENT_TASK))) {
      const call = script.next(!first.includes(OPENING));
      return respond(
        response,
        request,
        call
          ? { type: "tool_use", id: call.id, name: call.tool, input: call.input }
          : { type: "text", text: "Finished." },
      );
    }
    if (body.includes("<block>")) script.onClassified();
    return respond(response, request, { type: "text", text: "<block>yes</block><reason>scripted</reason>" });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
