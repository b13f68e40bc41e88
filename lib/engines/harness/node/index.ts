export { CheckpointStore, type Checkpoint, type StoreOptions } from "./checkpoints";
export { EditedMeanwhileError, type TextEdit } from "./edit-texts";
export { followLinks } from "./file-system";
export { createGate, type Approval, type Gate, type GateOptions, type Refusal } from "./gate";
export { modelGuardian, type ModelGuardianOptions } from "./model-guardian";
export { gateForOneCall } from "./one-call-gate";
export { FORWARDED_SIGNALS, runShell } from "./run-shell";
