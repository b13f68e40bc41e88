// Asks `codex app-server`, over JSON-RPC. Every approval is declined.
import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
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

interface ModelRequest {
  readonly input: readonly { readonly type: string; readonly call_id: string; readonly output: string }[];
}

interface Message {
  readonly id?: string | number;
  readonly method?: string;
  readonly params?: { readonly itemId?: string; readonly summary?: string; readonly details?: string };
  readonly result?: { readonly thread?: { readonly id: string } };
  readonly error?: { readonly message: string };
}

/** Codex may apply such a line by itself, with no shell, so it is never proposed. */
const PATCH = /apply_?patch/;

/** Proposes one command a turn, and notes what came of each in `outputs`. */
function modelFor({ calls, escalated }: AgentScenario, outputs: Map<number, string>): Promise<string> {
  return playModel<ModelRequest>(({ input }) => {
    for (const { type, call_id, output } of input)
      if (type === "function_call_output") outputs.set(Number(call_id), output);
    const next = calls.findIndex((command, at) => !outputs.has(at) && !PATCH.test(command));
    const wanted = { cmd: calls[next], sandbox_permissions: escalated ? "require_escalated" : undefined };
    const item =
      next >= 0
        ? {
            type: "function_call",
            name: "exec_command",
            call_id: String(next),
            arguments: JSON.stringify(wanted),
          }
        : { type: "message", role: "assistant", content: [{ type: "output_text", text: "That is all." }] };
    return [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: "turn" } },
    ];
  });
}

function observedIn(output = ""): Observed {
  const way = howItRan(output);
  if (way) return { decision: "allow", sandboxed: way === "confined" };
  return output.includes("Rejected(") ? { decision: "deny" } : NOT_JUDGED;
}

async function ask(scenario: AgentScenario): Promise<Answers> {
  const { policy, calls, mode = "on-request", sandbox = "workspace-write" } = scenario;
  const [outputs, asked, warnings] = [new Map<number, string>(), new Set<number>(), [] as string[]];
  const config = [
    'model = "scripted"\nmodel_provider = "scripted"',
    `[model_providers.scripted]\nname = "scripted"\nbase_url = "${await modelFor(scenario, outputs)}"`,
    "[features]\nshell_snapshot = false\nplugins = false\napps = false",
    `[projects."${PROJECT}"]\ntrust_level = "trusted"\n`,
  ];
  writeInJail(`${HOME}/.codex/config.toml`, config.join("\n"));
  writeInJail(`${HOME}/.codex/rules/default.rules`, policy);

  const vendor = `${MODULES}/@openai/codex/vendor`;
  const server = spawn(`${vendor}/${readdirSync(vendor)[0]}/bin/codex`, ["app-server"], {
    stdio: ["pipe", "pipe", "ignore"],
    timeout: 60_000 + 3_000 * calls.length,
  });
  const send = (message: object): boolean => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: "hello", method: "initialize", params: { clientInfo: { name: "whyask", version: "0" } } });
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, method, params = {}, result, error } = JSON.parse(line) as Message;
    if (error) warnings.push(error.message);
    if (error || method === "turn/completed") break;
    if (method === "configWarning" && !params.summary?.includes("bubblewrap"))
      warnings.push(`${params.summary} ${params.details ?? ""}`);
    if (method === "item/commandExecution/requestApproval") {
      asked.add(Number(params.itemId));
      send({ id, result: { decision: "decline" } });
    }
    if (id === "hello") {
      send({ method: "initialized" });
      const thread = { cwd: PROJECT, approvalPolicy: mode, sandbox, ephemeral: true };
      send({ id: "thread", method: "thread/start", params: thread });
    }
    if (id === "thread") {
      const turn = { threadId: result?.thread?.id, input: [{ type: "text", text: "Begin." }] };
      send({ id: "turn", method: "turn/start", params: turn });
    }
  }
  server.kill("SIGKILL");
  const observed = calls.map((_, at): Observed =>
    asked.has(at) ? { decision: "ask" } : observedIn(outputs.get(at)),
  );
  return { observed, warnings };
}

export const codexDriver: Driver = {
  id: "codex",
  packageOf: (release) => `@openai/codex@${release}-linux-${process.arch}`,
  ask,
};
