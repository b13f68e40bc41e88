// The recorder, which asks Claude Code itself. It needs Node, so it is kept out of the engine's other entry.

export { recorderFor, type Recorder } from "./recorder/jail";
export { policyInJail, proposable, scenariosFor } from "./recorder/rehearsal";
export { checkRelease, fetchRelease } from "./recorder/releases";
