import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import type { HarnessPolicy } from "@/lib/engines/harness/policy";
import { formatJson } from "@/lib/policy/json";

// What the samples in tests/fixtures/formats mean. Users hold such files and links, so never regenerate the samples.

export const FROZEN_CLAUDE: ClaudePolicy = {
  kind: "claude",
  name: "Team",
  context: { home: "/home/dev", cwd: "/home/dev/project", session: "terminal", mode: "default" },
  settings: {
    project: formatJson({
      permissions: { allow: ["Bash(gh api:*)"], ask: ["Bash(gh api * -f *)", "Bash(gh api * -F *)"] },
    }),
    user: '{\n\t"permissions": { "deny": ["Read(.env)"] }\n}\n',
  },
  families: [{ source: "project", list: "ask", template: "Bash(gh api * {-f,-F} *)" }],
  exceptions: [{ ask: "Bash(gh api * -f *)", except: "Bash(gh api -X GET *)" }],
  tests: [
    { call: { tool: "Bash", input: { command: "gh api user" } }, expect: "allow", note: "A read." },
    { call: { tool: "Read", input: { file_path: ".env" } }, expect: "deny" },
  ],
};

export const FROZEN_HARNESS: HarnessPolicy = {
  kind: "harness",
  name: "Gate",
  context: { home: "/home/dev", cwd: "/home/dev/project" },
  harness: {
    mode: "default",
    safeCommands: ["ls"],
    dangerousPatterns: [String.raw`\bsudo\b`],
    allowlist: ["^pytest"],
    guardian: { kind: "model", guidance: "Refuse anything that uploads." },
  },
  tests: [{ call: { tool: "Bash", input: { command: "pytest -q" } }, expect: "allow" }],
};
