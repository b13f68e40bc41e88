// The package's public interface. docs/reference/library.md describes it.

import { isClaudePolicy, type ClaudePolicy, type Source } from "./engines/claude";
import type { ExportedSettings, HookInstall } from "./engines/engine";
import { compileHarness, isHarnessPolicy, type HarnessPolicy } from "./engines/harness";
import * as load from "./engines/load";
import { engineOf } from "./engines/registry";
import * as settings from "./formats/export";
import * as policyFile from "./formats/policy-file";
import { InputError } from "./trace/input-error";
import type { Decide } from "./trace/trace";

// The gate.
export {
  builtInGuardian,
  compileHarness,
  DEFAULT_HARNESS,
  HARNESS_MODES,
  type Guardian,
  type GuardianConfig,
  type HarnessConfig,
  type HarnessMode,
  type Review,
} from "./engines/harness";
export {
  CheckpointStore,
  createGate,
  modelGuardian,
  type Approval,
  type Checkpoint,
  type Gate,
  type GateOptions,
  type ModelGuardianOptions,
  type Refusal,
  type StoreOptions,
} from "./engines/harness/node";

// The Claude Code engine.
export {
  compileClaude,
  decideClaude,
  DEFAULT_CONTEXT,
  MODELLED_RELEASE,
  type ClaudeContext,
  type CompiledClaude,
  type Mode,
  type SettingsTexts,
  type Source,
} from "./engines/claude";

// Policy files of either kind. Here a policy is a union, so that a program can tell the two apart by `kind`.
export type { ClaudePolicy, HarnessPolicy };
export type Policy = ClaudePolicy | HarnessPolicy;

/** Throws an `InputError` for a policy of any other kind, which a program that tells these two apart would misread. */
export function readPolicyFile(text: string, subject?: string): Policy {
  const policy = policyFile.readPolicyFile(text, subject);
  if (isClaudePolicy(policy) || isHarnessPolicy(policy)) return policy;
  throw new InputError(`The library does not take this ${engineOf(policy).noun}. whyask batch can judge it.`);
}

export const writePolicyFile: (policy: Policy) => string = policyFile.writePolicyFile;

/** One source's settings file. With no edit and no exception, that is the imported text, byte for byte. */
export function exportSettings(policy: Policy, source: Source, install?: HookInstall): ExportedSettings {
  // The library holds the harness already, so this needs no `loadEngine`.
  const compile = (): Decide =>
    isHarnessPolicy(policy) ? compileHarness(policy.harness, policy.context) : deciderFor(policy);
  return settings.exportSettings(policy as Policy & load.LoadedPolicy, source, install, compile);
}

/** Await this once before `deciderFor`. The harness brings a regex engine, so it loads on demand. */
export const loadEngine: (policy: Pick<Policy, "kind">) => Promise<void> = load.loadEngine;

/** Judges calls by a policy of either kind. Throws an `InputError` for a policy that is past a limit or invalid. */
export function deciderFor(policy: Policy): Decide {
  return load.deciderFor(policy as Policy & load.LoadedPolicy);
}

// Calls and traces.
export type { Place } from "./shell/paths";
export { bashCall, type Call } from "./trace/call";
export type { Decision } from "./trace/decision";
export { explainTrace } from "./trace/explain";
export { InputError } from "./trace/input-error";
export { plainText } from "./trace/sentence";
export type { Decide, Trace } from "./trace/trace";
