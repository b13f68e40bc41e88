// The recorder, which asks Claude Code itself. It needs Node, so it is kept out of the engine's other entry.

export { bare, bundleFolder, checkJail, jailOptions, recorderFor, type Recorder } from "./recorder/jail";
export { policyInJail, proposable, scenariosFor } from "./recorder/rehearsal";
export { cacheFolder, checkRelease, fetchRelease, installPackage } from "./recorder/releases";
