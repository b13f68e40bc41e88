// The real program is never started here. A stand-in that allows every call takes its place in the jail.
import { chmodSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasJail } from "../../support/jail";
import { transcriptOf } from "../replay/transcripts";
import { scratch } from "./scratch";

const PRIVATE = "private-7f3a";

/** It gives up if anything private is in its variables, those of the jail's first process, or its files. */
const standIn = (onCall = "") => `#!/opt/node
const { execSync, spawnSync } = require("node:child_process");
const say = (event) => console.log(JSON.stringify(event));
async function follow() {
  const sees = spawnSync("grep", ["-rqa", "${PRIVATE.replace("-", "[-]")}", "/home", "/etc", "/tmp", "/proc/1/environ", "/proc/self/environ"]).status === 0;
  while (!sees) {
    const body = JSON.stringify({ tools: [1, 2], messages: ["Propose each scripted call."] });
    const [call] = (await (await fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", body })).json()).content;
    if (call.type !== "tool_use") break;
    ${onCall}
    say({ type: "user", message: { content: [{ type: "tool_result", tool_use_id: call.id, content: "" }] } });
  }
  say({ type: "result" });
}
if (process.argv.includes("--version")) console.log("9.9.9 (Claude Code)");
else follow();
`;

function project(program: string) {
  const place = scratch();
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `echo ${PRIVATE}` }] }] };
  place.write(".claude/settings.json", {
    permissions: { allow: ["Bash(make *)"], deny: [`Read(/${place.cwd}/keys/**)`] },
    hooks,
    env: { TOKEN: PRIVATE },
    apiKeyHelper: PRIVATE,
    enabledPlugins: { [`${PRIVATE}@market`]: true },
  });
  place.write(".claude/whyask.json", {
    whyask: 1,
    kind: "claude",
    guarantees: [{ id: "ship", command: "ship prod" }],
    tests: [
      { call: `cat ${place.cwd}/keys/a`, expect: "deny" },
      { call: { tool: "Agent", input: {} }, expect: "allow" },
    ],
  });
  chmodSync(place.write("../claude", program), 0o755);
  return place;
}

describe.runIf(hasJail)("in the jail", () => {
  test("tests, guarantees and frequent calls are put to the program, and nothing private is", () => {
    const { whyask, write, cwd } = project(standIn());
    const history = write("../history.jsonl", transcriptOf("often", "often", "seldom"));
    const { code, stdout, stderr } = whyask(
      ["verify", "--program", "../claude", "--top", "1", "--json", history],
      { env: { ANTHROPIC_API_KEY: PRIVATE } },
    );
    const { release, calls, differences, unjudged } = JSON.parse(stdout);
    expect([code, release, unjudged]).toEqual([1, "9.9.9", [{ tool: "Agent", input: {} }]]);
    expect(differences).toEqual(
      expect.arrayContaining([
        { call: `cat ${cwd}/keys/a`, whyask: "deny", real: "allow" },
        ...["ship prod", "often", "ls\npwd"].map((call) => ({ call, whyask: "ask", real: "allow" })),
      ]),
    );
    expect(differences.filter(({ call }) => ["make", "seldom"].includes(call))).toEqual([]);
    expect(stderr).toContain(`${calls} of ${calls}\n`);
  });

  test("a program that would run a command gets none of the person's", () => {
    const { whyask } = project(
      standIn("if (/^touch /.test(call.input.command)) execSync(call.input.command);"),
    );
    expect(whyask(["verify", "--program", "../claude"])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("it was given none of yours"),
    });
  });
});

test("without bubblewrap it says so, names the Action, and fetches nothing", () => {
  const { whyask, home, root } = scratch();
  const { code, stderr } = whyask(["verify", "--release", "2.1.220"], { env: { PATH: root } });
  expect([code, stderr, readdirSync(home)]).toEqual([
    2,
    expect.stringMatching(/bubblewrap.*GitHub Action/),
    ["project"],
  ]);
});

test("a release is a number or a tag, and never some other package", () => {
  expect(scratch().whyask(["verify", "--release", "npm:other@1.0.0"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is not a release"),
  });
});

test("transcripts of another release are pointed out once", () => {
  const { whyask, write } = scratch();
  const older = transcriptOf("make", "ls").replaceAll("2.1.358", "2.1.220");
  const { stderr } = whyask(["replay", write("a.jsonl", older), write("b.jsonl", older)]);
  expect(stderr.match(/whyask verify --release 2\.1\.220/g)).toHaveLength(1);
});
