import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Place } from "../../../shell/paths";
import { bashCall, type Call } from "../../../trace/call";
import { explainTrace } from "../../../trace/explain";
import { InputError } from "../../../trace/input-error";
import { plainText } from "../../../trace/sentence";
import type { Trace } from "../../../trace/trace";
import { DEFAULT_HARNESS, REFUSALS, REFUSED_EXIT_CODE, type HarnessConfig } from "../config";
import { compileHarness } from "../decide";
import { builtInGuardian } from "../guardian/built-in";
import type { Guardian, Review } from "../guardian/review";
import { commandOf } from "../tools";
import { CheckpointStore, type Checkpoint } from "./checkpoints";
import { coverageOf } from "./coverage";
import { modelGuardian } from "./model-guardian";

export interface GateOptions {
  /** What it leaves out takes its default. */
  readonly policy?: Partial<HarnessConfig>;
  /** Where the registry runs commands. By default, this process's directory. */
  readonly cwd?: string;
  readonly home?: string;
  /** Puts an ask to a person. Only `true` approves. Without it, and unless `unattended`, an ask is a refusal. */
  readonly ask?: (trace: Trace) => boolean | Promise<boolean>;
  /** The guardian answers instead of a person. */
  readonly unattended?: boolean;
  /** Takes the place of the guardian that the policy names. */
  readonly guardian?: Guardian;
  readonly checkpoints?: CheckpointStore | false;
  /** Says what the registry's own tool names stand for: `{ run_command: "Bash", save: "Write" }`. */
  readonly tools?: Readonly<Record<string, string>>;
}

export interface Approval {
  readonly isApproved: true;
  readonly reason: string;
  readonly checkpoint?: Checkpoint;
  /** What the call may change that no undo would put back. Absent if there is nothing, or checkpoints are off. */
  readonly notCovered?: readonly string[];
}

/** Shaped like a command's result, so that it can go back to the agent as one. */
export interface Refusal {
  readonly isApproved: false;
  readonly exitCode: typeof REFUSED_EXIT_CODE;
  readonly stdout: "";
  readonly stderr: string;
}

export interface Gate {
  /** The policy's verdict, at `outcome.decision`, and how it came about. A string is a shell command. */
  classify(call: Call | string): Trace;
  /** Decides, asks if need be, and checkpoints the files that the call changes, and `alsoSave`. It runs nothing. */
  admit(call: Call | string, alsoSave?: readonly string[]): Promise<Approval | Refusal>;
  /** Puts the gate in front of a registry's call. Only an approved call reaches it. */
  wrap<Input extends object, Result, Rest extends unknown[]>(
    call: (tool: string, input: Input, ...rest: Rest) => Result,
  ): (tool: string, input: Input, ...rest: Rest) => Promise<Awaited<Result> | Refusal>;
}

function withDefaults(policy: Partial<HarnessConfig>): HarnessConfig {
  const given = Object.entries(policy).filter(([, value]) => value !== undefined);
  // A misspelt key must not leave a default in force unnoticed.
  const [unknown] = given.find(([key]) => !Object.hasOwn(DEFAULT_HARNESS, key)) ?? [];
  if (unknown)
    throw new InputError(
      `A gate's policy has no "${unknown}". It takes ${Object.keys(DEFAULT_HARNESS).join(", ")}.`,
    );
  return { ...DEFAULT_HARNESS, ...Object.fromEntries(given) };
}

function refusal(kind: keyof typeof REFUSALS, cause: unknown): Refusal {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return {
    isApproved: false,
    exitCode: REFUSED_EXIT_CODE,
    stdout: "",
    stderr: `${REFUSALS[kind]}: ${reason}`,
  };
}

/** Throws an `InputError` if the policy is invalid, so that a gate never starts with a rule missing. */
export function createGate(options: GateOptions = {}): Gate {
  const config = withDefaults(options.policy ?? {});
  const place: Place = { home: resolve(options.home ?? homedir()), cwd: resolve(options.cwd ?? ".") };
  const decide = compileHarness(config, place);
  const guardian =
    options.guardian ?? (config.guardian.kind === "model" ? modelGuardian(config.guardian) : builtInGuardian);
  const store = options.checkpoints ?? new CheckpointStore();
  const aliases = new Map(Object.entries(options.tools ?? {}));

  function classify(call: Call | string): Trace {
    return decide(
      typeof call === "string"
        ? bashCall(call)
        : { tool: aliases.get(call.tool) ?? call.tool, input: call.input ?? {} },
    );
  }

  async function answer(trace: Trace, why: string): Promise<Review> {
    if (options.unattended) {
      const { isApproved, reason } = await guardian(trace.call, place);
      return {
        isApproved,
        reason: `The guardian ${isApproved === true ? "approved" : "refused"} it. ${reason}`,
      };
    }
    if (!options.ask)
      return { isApproved: false, reason: `It needs approval, and there is nobody to ask. ${why}` };
    const isApproved = (await options.ask(trace)) === true;
    return { isApproved, reason: `A person ${isApproved ? "approved" : "refused"} it.` };
  }

  async function save(
    call: Call,
    alsoSave: readonly string[],
  ): Promise<Pick<Approval, "checkpoint" | "notCovered">> {
    if (!store) return {};
    const { paths, notCovered } = coverageOf(call, place, alsoSave);
    const label = commandOf(call) || call.tool;
    if (paths.length > 0) {
      const checkpoint = await store.snapshot(paths, label, notCovered);
      return { checkpoint, notCovered: checkpoint.notCovered };
    }
    if (notCovered.length === 0) return {};
    // This only tells a later undo that there is nothing to restore, which is no reason to stop the call.
    await store.noteUnsaved(label, notCovered).catch(() => undefined);
    return { notCovered };
  }

  async function admit(call: Call | string, alsoSave: readonly string[] = []): Promise<Approval | Refusal> {
    // Whatever goes wrong at a stage is that stage's refusal.
    let stage: keyof typeof REFUSALS = "blocked";
    try {
      const trace = classify(call);
      const why = plainText(explainTrace(trace));
      if (trace.outcome.decision === "deny") return refusal(stage, why);
      stage = "denied";
      const { isApproved, reason } =
        trace.outcome.decision === "allow" ? { isApproved: true, reason: why } : await answer(trace, why);
      if (isApproved !== true) return refusal(stage, reason);
      stage = "noCheckpoint";
      return { isApproved, reason, ...(await save(trace.call, alsoSave)) };
    } catch (error) {
      return refusal(stage, error);
    }
  }

  const wrap: Gate["wrap"] =
    (call) =>
    async (tool, given, ...rest): Promise<Awaited<ReturnType<typeof call>> | Refusal> => {
      // A copy, so that the input cannot change between its approval and its use.
      const input = structuredClone(given);
      const admission = await admit({ tool, input: input as Call["input"] });
      return admission.isApproved ? await call(tool, input, ...rest) : admission;
    };

  return { classify, admit, wrap };
}
