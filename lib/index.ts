// The package's public interface. docs/harness.md and docs/install.md describe it.

// The gate.
export {
  DEFAULT_HARNESS,
  HARNESS_MODES,
  type GuardianConfig,
  type HarnessConfig,
  type HarnessMode,
} from "./engines/harness/config";
export { compileHarness } from "./engines/harness/decide";
export { builtInGuardian } from "./engines/harness/guardian/built-in";
export type { Guardian, Review } from "./engines/harness/guardian/review";
export { CheckpointStore, type Checkpoint, type StoreOptions } from "./engines/harness/node/checkpoints";
export {
  createGate,
  type Approval,
  type Gate,
  type GateOptions,
  type Refusal,
} from "./engines/harness/node/gate";
export { modelGuardian, type ModelGuardianOptions } from "./engines/harness/node/model-guardian";

// The Claude Code engine.
export { compileClaude, type CompiledClaude } from "./engines/claude/compile";
export {
  DEFAULT_CONTEXT,
  MODELLED_RELEASE,
  type ClaudeContext,
  type Mode,
  type SettingsTexts,
  type Source,
} from "./engines/claude/context";
export { decideClaude } from "./engines/claude/decide";

// Policy files of either kind.
export { exportSettings } from "./policy/export";
export { deciderFor, loadEngine } from "./policy/judge";
export type { ClaudePolicy, HarnessPolicy, Policy } from "./policy/policy";
export { readPolicyFile, writePolicyFile } from "./policy/policy-file";

// Calls and traces.
export type { Place } from "./shell/paths";
export { bashCall, type Call } from "./trace/call";
export type { Decision } from "./trace/decision";
export { explainTrace } from "./trace/explain";
export { InputError } from "./trace/input-error";
export { plainText } from "./trace/sentence";
export type { Decide, Trace } from "./trace/trace";
