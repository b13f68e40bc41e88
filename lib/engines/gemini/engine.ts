import { ruleFileEngine } from "../rule-file/engine";
import { MODES } from "./names";

export const geminiEngine = ruleFileEngine({
  id: "gemini",
  name: "Gemini CLI",
  release: "0.61.0",
  modes: MODES,
  options: { trusted: [true, false] },
  paths: { user: "~/.gemini/policies/policy.toml", admin: "/etc/gemini-cli/policies/policy.toml" },
  isOwnFile: (text, fileName) =>
    /policies[\\/][^\\/]*\.toml$/i.test(fileName) || /^[ \t\uFEFF]*\[\[ *rules? *\]\]/m.test(text),
  loadModel: () => import("./model"),
});
