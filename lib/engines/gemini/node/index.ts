// Asks the scheduler of Gemini CLI's core library. Each prompt is approved, since the shell tool may still refuse.
import { randomUUID } from "node:crypto";
import {
  HOME,
  howItRan,
  MODULES,
  NOT_JUDGED,
  PROJECT,
  writeInJail,
  type AgentScenario,
  type Answers,
  type Driver,
  type Observed,
} from "../../rule-file/node/driver";
import { SHELL_TOOL } from "../names";

const PACKAGE = "@google/gemini-cli-core";

interface Update {
  readonly toolCalls: readonly { readonly status: string; readonly correlationId: string }[];
}

interface Response {
  readonly errorType?: string;
  readonly responseParts: unknown;
}

/** As much of the library as is used here. */
interface Core {
  readonly MessageBusType: Record<"TOOL_CALLS_UPDATE" | "TOOL_CONFIRMATION_RESPONSE", string>;
  readonly CoreEvent: { readonly UserFeedback: string };
  readonly coreEvents: Record<
    "on" | "off",
    (event: string, hear: (said: { message: string }) => void) => void
  >;
  createPolicyEngineConfig(settings: object, mode: string): Promise<object>;
  readonly Config: new (options: object) => {
    initialize(): Promise<void>;
    dispose(): Promise<void>;
    getMessageBus(): {
      subscribe(type: string, hear: (update: Update) => void): void;
      publish(message: object): void;
    };
  };
  readonly Scheduler: new (options: object) => {
    schedule(call: object, signal: AbortSignal): Promise<[{ response: Response }]>;
    dispose(): void;
  };
}

function observedIn({ errorType, responseParts }: Response, wasAsked: boolean): Observed {
  const output = JSON.stringify(responseParts);
  if (howItRan(output)) return { decision: wasAsked ? "ask" : "allow" };
  const isRefused = ["policy_violation", "tool_not_registered"].includes(errorType ?? "");
  return isRefused || output.includes("command substitution syntax") ? { decision: "deny" } : NOT_JUDGED;
}

async function ask({ policy, calls, mode = "default", trusted = true }: AgentScenario): Promise<Answers> {
  // Standard output carries the answers.
  Object.assign(console, { log() {}, info() {}, debug() {} });
  const entry = `${MODULES}/${PACKAGE}/dist/index.js`;
  const core = (await import(entry)) as Core;
  const warnings: string[] = [];
  const hear = ({ message }: { message: string }): void => void warnings.push(message);
  core.coreEvents.on(core.CoreEvent.UserFeedback, hear);

  writeInJail(`${HOME}/.gemini/policies/policy.toml`, policy);
  const config = new core.Config({
    policyEngineConfig: await core.createPolicyEngineConfig({}, mode),
    approvalMode: mode,
    interactive: true,
    folderTrust: true,
    trustedFolder: trusted,
    cwd: PROJECT,
    targetDir: PROJECT,
    model: "scripted",
    sessionId: randomUUID(),
    usageStatisticsEnabled: false,
  });
  await config.initialize();
  const scheduler = new core.Scheduler({
    context: config,
    schedulerId: "root",
    getPreferredEditor: () => undefined,
  });
  const bus = config.getMessageBus();
  let prompts = 0;
  bus.subscribe(core.MessageBusType.TOOL_CALLS_UPDATE, ({ toolCalls }) => {
    for (const { correlationId } of toolCalls.filter(({ status }) => status === "awaiting_approval")) {
      prompts++;
      const approval = {
        type: core.MessageBusType.TOOL_CONFIRMATION_RESPONSE,
        correlationId,
        confirmed: true,
      };
      setImmediate(() => bus.publish(approval));
    }
  });

  const observed: Observed[] = [];
  for (const command of calls) {
    const before = prompts;
    const call = {
      name: SHELL_TOOL,
      args: { command },
      callId: String(observed.length),
      prompt_id: "verify",
    };
    const [{ response }] = await scheduler.schedule(call, AbortSignal.timeout(60_000));
    observed.push(observedIn(response, prompts > before));
  }
  scheduler.dispose();
  await config.dispose();
  core.coreEvents.off(core.CoreEvent.UserFeedback, hear);
  return { observed, warnings };
}

export const geminiDriver: Driver = { id: "gemini", packageOf: (release) => `${PACKAGE}@${release}`, ask };
