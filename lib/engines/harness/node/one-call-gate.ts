import { join } from "node:path";
import type { HarnessConfig } from "../config";
import { stateFolder } from "./file-system";
import { createGate, type Gate, type GateOptions } from "./gate";
import { modelGuardian } from "./model-guardian";

/** A gate for a process that judges one call, so the model guardian's failures are counted on disk. */
export function gateForOneCall(policy: HarnessConfig, options: GateOptions): Gate {
  const failuresFile = join(stateFolder(), "guardian-failures.json");
  const guardian =
    policy.guardian.kind === "model" ? modelGuardian({ ...policy.guardian, failuresFile }) : undefined;
  return createGate({ ...options, policy, guardian });
}
