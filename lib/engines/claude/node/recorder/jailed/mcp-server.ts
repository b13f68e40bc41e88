import { createInterface } from "node:readline";

/** An MCP server on standard input and output whose tools do nothing. */
export async function serveTools(names: string[]): Promise<void> {
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const results: Record<string, object> = {
      initialize: {
        protocolVersion: request.params?.protocolVersion,
        serverInfo: { name: "idle", version: "0" },
        capabilities: { tools: {} },
      },
      "tools/list": { tools: names.map((name) => ({ name, inputSchema: { type: "object" } })) },
      "tools/call": { content: [{ type: "text", text: "done" }] },
    };
    if ("id" in request)
      console.log(JSON.stringify({ jsonrpc: "2.0", id: request.id, result: results[request.method] ?? {} }));
  }
}
