import { ruleFileEngine } from "../rule-file/engine";

export const opencodeEngine = ruleFileEngine({
  id: "opencode",
  name: "OpenCode",
  release: "1.19.5",
  modes: ["default"],
  options: {},
  paths: { project: "opencode.json" },
  // Claude Code's settings have `permissions`, as an object, and one that lacks its "s" is a typo to report there.
  isOwnFile: (text, fileName) =>
    /opencode[^\\/]*\.jsonc?$/i.test(fileName) ||
    (!/settings[^\\/]*$/i.test(fileName) &&
      /opencode\.ai\/config|"permission"\s*:\s*("|\{[^[]*?"(bash|edit|\*)"\s*:)|"permissions"\s*:\s*\[\s*\{/.test(
        text,
      )),
  loadModel: () => import("./model"),
});
