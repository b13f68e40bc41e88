// No real program is started here. The cache holds a stand-in for each agent's package, which lets every command run.
import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasJail } from "../../support/jail";
import { scratch } from "../cli/scratch";

const PRIVATE = "private-7f3a";

/** It starts the jail's shell once, to learn what that says. */
const SHARED = `
const { readFileSync } = process.getBuiltinModule("node:fs");
const ran = String(process.getBuiltinModule("node:child_process").execFileSync("/bin/bash", ["-c", "echo a real shell"]));
async function fromModel(url, body) {
  const events = await (await fetch(url, { method: "POST", body: JSON.stringify(body) })).text();
  return JSON.parse(events.split("\\n")[0].slice("data: ".length));
}`;

const CODEX = `#!/opt/node${SHARED}
const [, url] = /base_url = "(.*)"/.exec(readFileSync("/home/dev/.codex/config.toml", "utf8"));
const say = (message) => console.log(JSON.stringify(message));
process.getBuiltinModule("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id } = JSON.parse(line);
  if (id !== "turn") return id && say({ id, result: {} });
  for (let input = [], item; (item = (await fromModel(url, { input })).item).call_id; )
    input = [{ type: "function_call_output", call_id: item.call_id, output: ran }];
  say({ method: "turn/completed" });
});`;

const GEMINI = `${SHARED}
const nothing = () => {};
export const [MessageBusType, CoreEvent, coreEvents] = [{}, {}, { on: nothing, off: nothing }];
export const createPolicyEngineConfig = nothing;
export class Config { initialize() {} dispose() {} getMessageBus() { return { subscribe: nothing }; } }
export class Scheduler { dispose() {} schedule() { return [{ response: { responseParts: ran } }]; } }`;

/** It gives up if the file's key has come into the jail. */
const OPENCODE = `#!/opt/node${SHARED}
if (readFileSync("opencode.json", "utf8").includes("${PRIVATE}")) process.exit();
const { baseURL } = JSON.parse(readFileSync("/home/dev/.config/opencode/opencode.json")).provider.scripted.options;
const server = process.getBuiltinModule("node:http").createServer(async ({ url }, response) => {
  if (url.endsWith("/message"))
    for (let messages = [], calls; (calls = (await fromModel(baseURL, { messages })).choices[0].delta.tool_calls); )
      messages = calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: ran }));
  response.end("[]");
}).listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`;

describe.runIf(hasJail)("in the jail", () => {
  test.each([
    {
      kind: "codex",
      files: { user: 'prefix_rule(["ship"], "forbidden")\nprefix_rule(["make"])' },
      path: "@openai/codex/vendor/any/bin/codex",
      program: CODEX,
      also: { call: "ls", whyask: "allow", real: "allow", sandboxed: false },
    },
    {
      kind: "gemini",
      files: {
        user: `rule = [
  { toolName = "run_shell_command", commandPrefix = "ship", decision = "deny", priority = 1 },
  { toolName = "run_shell_command", commandPrefix = "make", decision = "allow", priority = 1 }]`,
      },
      path: "@google/gemini-cli-core/dist/index.js",
      program: GEMINI,
      also: { call: "CI=1 ship", whyask: "ask", real: "allow" },
    },
    {
      kind: "opencode",
      files: { project: JSON.stringify({ key: PRIVATE, permission: { bash: { "ship *": "deny" } } }) },
      path: `opencode-linux-${process.arch}/bin/opencode`,
      program: OPENCODE,
      also: { call: "ship 2>&1", whyask: "deny", real: "allow" },
    },
  ])("$kind is asked about the tests and the rules' own commands", ({ kind, files, path, program, also }) => {
    const { whyask, write, home } = scratch();
    const cache = `${home}/.cache/whyask/agents/${kind}-9.9.9`;
    write(`${cache}/package-lock.json`, {});
    write(`${cache}/node_modules/@google/gemini-cli-core/package.json`, { type: "module" });
    chmodSync(write(`${cache}/node_modules/${path}`, program), 0o755);
    const [tests, guarantees] = [
      [{ call: "ship it", expect: "deny" }],
      [{ id: "ship", command: "ship prod" }],
    ];
    write("team.json", { whyask: 1, kind, files, tests, guarantees });

    const { code, stdout, stderr } = whyask([
      "verify",
      "--policy",
      "team.json",
      "--release",
      "9.9.9",
      "--json",
    ]);
    expect(code, stderr).toBe(1);
    const { release, differences, unjudged } = JSON.parse(stdout);
    expect([release, unjudged]).toEqual(["9.9.9", []]);
    expect(differences).toEqual(
      expect.arrayContaining([{ call: "ship it", whyask: "deny", real: "allow" }, also]),
    );
    expect(differences).not.toContainEqual(expect.objectContaining({ call: "make" }));
  });
});
