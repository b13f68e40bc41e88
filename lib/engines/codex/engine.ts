import { ruleFileEngine } from "../rule-file/engine";

export const codexEngine = ruleFileEngine({
  id: "codex",
  name: "Codex",
  release: "0.177.3",
  modes: ["on-request", "untrusted", "never"],
  options: { sandbox: ["workspace-write", "read-only", "danger-full-access"], escalated: [false, true] },
  paths: { user: "~/.codex/rules/default.rules" },
  isOwnFile: (text, fileName) => /\.rules$/i.test(fileName) || /^[ \t\uFEFF]*prefix_rule\(/m.test(text),
  loadModel: () => import("./model"),
});
