// Asks `opencode serve`, over HTTP. Each prompt is approved, since a later check may still deny.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import {
  HOME,
  howItRan,
  MODULES,
  NOT_JUDGED,
  playModel,
  PROJECT,
  writeInJail,
  type AgentScenario,
  type Answers,
  type Driver,
  type Observed,
} from "../../rule-file/node/driver";

const PACKAGE = `opencode-linux-${process.arch}`;
const CALLS_AT_ONCE = 8;
const REFUSAL = /specified a rule which prevents|unavailable tool 'bash'/;

interface ModelRequest {
  readonly messages: readonly {
    readonly role: string;
    readonly tool_call_id: string;
    readonly content: string;
  }[];
}

interface Prompt {
  readonly id: string;
  readonly tool: { readonly callID: string };
}

function modelFor(calls: readonly string[], outputs: Map<number, string>): Promise<string> {
  return playModel<ModelRequest>(({ messages }) => {
    for (const { role, tool_call_id, content } of messages)
      if (role === "tool") outputs.set(Number(tool_call_id), content);
    const waiting = [...calls.keys()].filter((at) => !outputs.has(at)).slice(0, CALLS_AT_ONCE);
    const proposals = waiting.map((at, index) => {
      // Equal calls in a row would be taken for a loop, and prompt for that. So each has its own timeout.
      const wanted = { command: calls[at], description: "A question", timeout: 100_000 + at };
      return {
        index,
        id: String(at),
        type: "function",
        function: { name: "bash", arguments: JSON.stringify(wanted) },
      };
    });
    const isDone = waiting.length === 0;
    return [
      { delta: isDone ? { content: "That is all." } : { tool_calls: proposals } },
      { delta: {}, finish_reason: isDone ? "stop" : "tool_calls" },
    ].map((choice) => ({ choices: [{ index: 0, ...choice }] }));
  });
}

async function converse(address: string, asked: Set<number>): Promise<void> {
  async function request<Answer>(path: string, body?: object): Promise<Answer> {
    const post = body && {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json" },
    };
    const response = await fetch(address + path, { ...post, signal: AbortSignal.timeout(290_000) });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Answer;
  }
  const session = await request<{ id: string }>("/session", { title: "whyask" });
  const turn = request<object>(`/session/${session.id}/message`, {
    parts: [{ type: "text", text: "Begin." }],
  });
  while ((await Promise.race([turn, pause(30)])) === undefined)
    for (const { id, tool } of await request<Prompt[]>("/permission")) {
      asked.add(Number(tool.callID));
      await request(`/permission/${id}/reply`, { reply: "once" });
    }
}

async function ask({ policy, calls }: AgentScenario): Promise<Answers> {
  const [outputs, asked, warnings] = [new Map<number, string>(), new Set<number>(), [] as string[]];
  const options = { baseURL: await modelFor(calls, outputs) };
  const provider = { scripted: { npm: "@ai-sdk/openai-compatible", options, models: { model: {} } } };
  const config = { provider, model: "scripted/model", shell: "/bin/bash", snapshot: false };
  writeInJail(`${HOME}/.config/opencode/opencode.json`, JSON.stringify(config));
  writeInJail(`${PROJECT}/opencode.json`, policy.trim() === "" ? "{}" : policy);

  const server = spawn(`${MODULES}/${PACKAGE}/bin/opencode`, ["serve", "--pure", "--hostname", "127.0.0.1"], {
    env: { ...process.env, OPENCODE_DISABLE_AUTOUPDATE: "1", OPENCODE_DISABLE_MODELS_FETCH: "1" },
    stdio: ["ignore", "pipe", "ignore"],
    timeout: 600_000,
  });
  for await (const line of createInterface({ input: server.stdout })) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (address === undefined) continue;
    await converse(address, asked).catch(({ message }: Error) => warnings.push(message));
    break;
  }
  server.kill("SIGKILL");
  const observed = calls.map((_, at): Observed => {
    const output = outputs.get(at) ?? "";
    if (howItRan(output)) return { decision: asked.has(at) ? "ask" : "allow" };
    return REFUSAL.test(output) ? { decision: "deny" } : NOT_JUDGED;
  });
  return { observed, warnings };
}

export const opencodeDriver: Driver = {
  id: "opencode",
  packageOf: (release) => `${PACKAGE}@${release}`,
  ask,
};
