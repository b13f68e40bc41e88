// What the commands that gate a call, and the library, need of the harness. The parts that need Node are in node/.

export {
  DEFAULT_HARNESS,
  HARNESS_MODES,
  type GuardianConfig,
  type HarnessConfig,
  type HarnessMode,
} from "./config";
export { compileHarness } from "./decide";
export { harnessEngine } from "./engine";
export { builtInGuardian } from "./guardian/built-in";
export type { Guardian, Review } from "./guardian/review";
export { isHarnessPolicy, type HarnessPolicy } from "./policy";
