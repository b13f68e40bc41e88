import { spawn, type ChildProcessByStdio } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { bashCall } from "../../../../../trace/call";
import { startOf } from "../layout";
import type { Observed, Scenario, ScriptedCall } from "../recording";
import { conclude, REFUSAL, type Evidence } from "./evidence";
import { OPENING, startModel } from "./model";
import { POWERSHELL_ENVIRONMENT, POWERSHELL_WARM_UP, startPowerShell } from "./powershell";
import { environmentOf, moveShellTo, prepareWorkspace } from "./workspace";

const MOST_CALLS = 60;
/** After a third block in a row, auto mode falls back to prompting. */
const MOST_CLASSIFIED = 2;
/** A PermissionRequest hook races the prompt, and must get there first. */
const HOOK_LEAD_MS = 2500;

/** One start of the program. */
export interface Run {
  readonly startedIn?: string;
  readonly observed: Observed[];
}

function startProgram(
  scenario: Scenario,
  args: string[],
  modelUrl: string,
  usesPowerShell: boolean,
): ChildProcessByStdio<Writable, Readable, null> {
  const protocol = [
    "--input-format",
    "stream-json",
    "--output-format",
    "stream-json",
    "--permission-prompt-tool",
    "stdio",
  ];
  const persistence = scenario.keep ? [] : ["--no-session-persistence"];
  return spawn("/opt/claude", ["--print", "--verbose", ...persistence, ...protocol, ...args], {
    cwd: startOf(scenario),
    stdio: ["pipe", "pipe", "ignore"],
    timeout: 180_000,
    env: {
      ...environmentOf(scenario, modelUrl),
      ...(usesPowerShell && POWERSHELL_ENVIRONMENT),
    } as NodeJS.ProcessEnv,
  });
}

/** Starts the program once, and observes as many of the calls as one run can judge cleanly. */
export async function runOnce(scenario: Scenario, calls: ScriptedCall[]): Promise<Run> {
  const usesPowerShell = calls.some(({ tool }) => tool === "PowerShell");
  // Until one command has run, the program prompts for every assignment. We model the state after that.
  const warmUps = [bashCall("true"), ...(usesPowerShell ? [POWERSHELL_WARM_UP] : [])];
  const script: ScriptedCall[] = [...warmUps, ...calls].slice(0, MOST_CALLS);
  const evidence: Evidence[] = [];
  const about = (id: string): Evidence => evidence[Number(id.split("_")[1])] ?? {};
  const model = await startModel({
    next(isSubagent) {
      const call = script[evidence.length];
      if (isSubagent !== Boolean(call?.bySubagent)) return undefined;
      if (!call || evidence.filter(({ wasClassified }) => wasClassified).length >= MOST_CLASSIFIED)
        return undefined;
      moveShellTo(call.movesTo);
      return { ...call, id: `toolu_${evidence.push({}) - 1}` };
    },
    onClassified: () => void Object.assign(evidence.at(-1) ?? {}, { wasClassified: true }),
  });

  const args = prepareWorkspace(scenario, script);
  if (usesPowerShell) await startPowerShell();
  const program = startProgram(scenario, args, model.url, usesPowerShell);
  // A delayed answer may come after the program has ended.
  program.stdin.on("error", () => {});
  const tell = (message: object): boolean => program.stdin.write(`${JSON.stringify(message)}\n`);
  const hooks = { PostToolUseFailure: [{ hookCallbackIds: ["failure"] }] };
  tell({ type: "control_request", request_id: "hello", request: { subtype: "initialize", hooks } });
  tell({ type: "user", message: { role: "user", content: OPENING } });

  const racesHook = /promptHookDecision|PermissionRequest.*whyask hook/.test(JSON.stringify(scenario));
  let startedIn: string | undefined;
  for await (const line of createInterface({ input: program.stdout })) {
    const event = JSON.parse(line);
    const { request, request_id } = event;
    const answer = (response: object): boolean =>
      tell({ type: "control_response", response: { subtype: "success", request_id, response } });
    switch (request?.subtype ?? (event.type === "system" ? event.subtype : event.type)) {
      case "init":
        startedIn ??= event.permissionMode;
        break;
      case "permission_denied":
        about(event.tool_use_id).denial = event;
        break;
      case "can_use_tool":
        about(request.tool_use_id).prompt = request;
        if (evidence.slice(0, warmUps.length).includes(about(request.tool_use_id)))
          answer({ behavior: "allow", updatedInput: request.input });
        else
          setTimeout(answer, racesHook ? HOOK_LEAD_MS : 0, {
            behavior: "deny",
            message: REFUSAL,
          }).unref();
        break;
      case "hook_callback":
        about(request.input.tool_use_id).failedAfterStart = true;
        answer({});
        break;
      case "user":
        for (const block of event.message.content)
          if (block.type === "tool_result") about(block.tool_use_id).result = block;
        break;
      case "result":
        // Left to end by itself, it finishes writing its transcript.
        if (scenario.keep) program.stdin.end();
        else program.kill("SIGKILL");
    }
  }
  model.stop();
  return {
    startedIn,
    observed: evidence
      .slice(warmUps.length)
      .filter(({ result }) => result)
      .map(conclude),
  };
}
