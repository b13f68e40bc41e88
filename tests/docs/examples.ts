// Reads and judges the examples of docs/reference/causes.md, whose top explains how they are written.
import { deciderFor, loadPolicy } from "@/lib/engines/load";
import { readPolicyFile } from "@/lib/formats/policy-file";
import type { Call, Decision } from "@/lib/index";

const VERDICTS: Record<string, Decision> = {
  Runs: "allow",
  Asks: "ask",
  Denied: "deny",
  Classifier: "classifier",
};

/** A label and its text, with the indented lines that continue it. */
const ENTRY = /^((\w+): +)(.*(?:\n .*)*)/gm;
/** A tool's name, then perhaps a path, a URL or a name. Anything else is a Bash command. */
const TOOL_CALL = /^([A-Z][a-z]\w+)(?: (.+))?$/;
const MAIN_FIELDS: Record<string, string> = {
  PowerShell: "command",
  WebFetch: "url",
  Agent: "subagent_type",
  Skill: "skill",
};

function callOf(text: string): Call {
  if (text.startsWith("Bash {")) return { tool: "Bash", input: JSON.parse(text.slice("Bash ".length)) };
  const [, tool, subject] = TOOL_CALL.exec(text) ?? [];
  if (tool) return { tool, input: subject ? { [MAIN_FIELDS[tool] ?? "file_path"]: subject } : {} };
  return { tool: "Bash", input: { command: text.replace("<10,000 characters>", "x".repeat(10_000)) } };
}

/** What follows these opening words in each of the `With:` lines. */
const after = (opening: string, lines: string[]) =>
  lines.filter((line) => line.startsWith(opening)).map((line) => line.slice(opening.length).trim());

function claudePolicy(lines: string[]) {
  const [deny, ask, allow] = ["deny ", "ask ", "allow "].map((list) => after(list, lines));
  return {
    context: {
      mode: after("mode ", lines).at(-1) ?? "default",
      session: lines.includes("a headless run") ? "headless" : "terminal",
      preToolUse: after("PreToolUse answers ", lines).at(-1),
      permissionRequest: after("PermissionRequest answers ", lines).at(-1),
      untrusted: lines.includes("an untrusted workspace"),
      machine: { links: Object.fromEntries(after("link ", lines).map((link) => link.split(" to "))) },
      hookAllowSkipsRules: lines.includes("early behaviour"),
    },
    settings: {
      user: JSON.parse(after("settings ", lines).at(-1) ?? "{}"),
      project: { permissions: { deny, ask, allow } },
    },
    exceptions: after("except ", lines).map((except) => ({ ask: ask.at(-1), except })),
  };
}

function harnessPolicy(lines: string[]) {
  const safe = after("safe ", lines);
  return {
    harness: {
      mode: after("mode ", lines).at(-1),
      allowlist: after("allowlist ", lines),
      safeCommands: safe.length > 0 ? safe : undefined,
    },
  };
}

/** A policy of another agent, whose file is written from the rules in their order. */
function agentPolicy(source: string, write: (rules: [list: string, text: string][]) => string) {
  return (lines: string[]) => {
    const rules = lines.flatMap((line): [string, string][] => {
      const [, list, text] = /^(allow|ask|deny) (.*)/.exec(line) ?? [];
      return list ? [[list, text]] : [];
    });
    const options = after("option ", lines)
      .map((option) => option.split(" "))
      .map(([key, value]) => [key, { true: true, false: false }[value] ?? value]);
    const mode = after("mode ", lines).at(-1);
    return { files: { [source]: write(rules) }, mode, options: Object.fromEntries(options) };
  };
}

const POLICIES: Record<string, (lines: string[]) => object> = {
  codex: agentPolicy("user", (rules) =>
    rules
      .map(([list, text]) => {
        const decision = { ask: "prompt", deny: "forbidden" }[list] ?? list;
        return `prefix_rule(${JSON.stringify(text.split(" "))}, "${decision}")\n`;
      })
      .join(""),
  ),
  gemini: agentPolicy("user", (rules) =>
    rules
      .map(([list, text]) => {
        const prefix = text === "*" ? "" : `commandPrefix = "${text}"`;
        const decision = list.replace("ask", "ask_user");
        return `[[rule]]\ntoolName = "run_shell_command"\n${prefix}\ndecision = "${decision}"\npriority = 1\n`;
      })
      .join(""),
  ),
  opencode: agentPolicy("project", (rules) =>
    JSON.stringify({ permission: { bash: Object.fromEntries(rules.map(([list, text]) => [text, list])) } }),
  ),
  claude: claudePolicy,
  harness: harnessPolicy,
};

/** Each call of an example, with the verdict that the page states and the outcome that the engine gives. */
export async function judgeExample(kind: string, example: string) {
  const setUp: string[] = [];
  const judged = [];
  for (const [, margin, label, indented] of example.matchAll(ENTRY)) {
    const text = indented.replaceAll(`\n${" ".repeat(margin.length)}`, "\n");
    if (label === "With") {
      setUp.push(...text.split("\n"));
      continue;
    }
    const policy = await loadPolicy(
      readPolicyFile(JSON.stringify({ whyask: 1, kind, ...POLICIES[kind](setUp) })),
    );
    judged.push({ text, stated: VERDICTS[label], outcome: deciderFor(policy)(callOf(text)).outcome });
  }
  return judged;
}
