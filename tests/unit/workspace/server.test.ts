/* eslint-disable @typescript-eslint/no-explicit-any -- the requests are JSON of any shape, wrong ones too. */
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Access } from "@/lib/workspace/server/access";
import { PRIVATE, type Machine } from "../../support/machine";
import { callLine, RAN, REFUSED } from "../replay/transcripts";
import { machineForTest } from "./machine";

const PROJECT = "api/.claude/settings.json";
const SETTINGS = { env: { TOKEN: PRIVATE }, permissions: { deny: ["Bash(rm *)"] } };

async function send(link: URL, path: string, body: unknown, headers = {}, method = "POST") {
  const request = httpRequest(new URL(path, link), { method, headers: { origin: link.origin, ...headers } });
  const [response] = (await once(request.end(JSON.stringify(body)), "response")) as [IncomingMessage];
  const raw = await text(response);
  return {
    status: response.statusCode,
    headers: response.headers,
    raw,
    get json() {
      return JSON.parse(raw);
    },
  };
}

async function admitted(machine: Machine = machineForTest(), start = "api") {
  if (!machine.read(PROJECT)) machine.write(PROJECT, SETTINGS);
  const { link, printed } = await machine.open(start);
  const ticket = link.hash.replace("#open=", "");
  const { secret, spareTicket, folder } = (await send(link, "/api/admit", { ticket })).json;
  const ask = (name: string, body: object = {}, headers = {}) =>
    send(link, `/api/${name}`, body, { authorization: `Bearer ${secret}`, ...headers });
  const look = async () => (await ask("look", { folder })).json.look;
  const prompts = async () =>
    (await look()).prompts.map(({ call, answer }: any) => `${Object.values(call.input)[0]}: ${answer}`);
  /** Saves one file as the page would: from its text on screen. */
  const save = async (edit: (settings: any) => void, file = "project") => {
    const before = (await look()).files.policy.settings[file];
    const settings = JSON.parse(before ?? "{}");
    edit(settings);
    return ask("save", { changes: [{ folder, file, before, after: JSON.stringify(settings) }] });
  };
  return { machine, link, printed, ticket, secret, spareTicket, folder, ask, look, prompts, save };
}

const allowMake = (settings: any) =>
  void (settings.permissions = { ...settings.permissions, allow: ["Bash(make)"] });

describe("who gets in", () => {
  test("it listens on 127.0.0.1, and its secret is in no output and no file", async () => {
    const { link, printed, secret, machine, save } = await admitted();
    expect(link.hostname).toBe("127.0.0.1");
    expect(link.search).toBe("");
    await save(allowMake);
    const files = readdirSync(machine.home, { recursive: true, encoding: "utf8" })
      .map((name) => join(machine.home, name))
      .filter((path) => statSync(path).isFile());
    expect(printed + files.map((path) => readFileSync(path, "utf8")).join()).not.toContain(secret);
  });

  test("a ticket works once, and is no secret", async () => {
    const { link, ticket, spareTicket, secret, ask } = await admitted();
    const admit = async (ticket: unknown) => (await send(link, "/api/admit", { ticket })).status;
    expect((await ask("projects", {}, { authorization: `Bearer ${spareTicket}` })).status).toBe(401);
    for (const wrong of [ticket, secret, "", undefined, { length: 1 }]) expect(await admit(wrong)).toBe(401);
    expect([await admit(spareTicket), await admit(spareTicket)]).toEqual([200, 401]);
  });

  test("a ticket expires, and a page's spare one soon after the page has gone", () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const access = new Access();
    const unused = access.issueTicket();
    const [gone, alive] = [1, 2].map(() => access.trade(access.issueTicket())!);
    for (let minute = 0; minute < 11; minute++) {
      vi.advanceTimersByTime(60_000);
      access.admits({ headers: { authorization: `Bearer ${alive!.secret}` } } as IncomingMessage);
    }
    expect(
      [unused, gone!.spareTicket, alive!.spareTicket].map((ticket) => Boolean(access.trade(ticket))),
    ).toEqual([false, false, true]);
  });

  test("every request needs the secret", async () => {
    const { link, folder, ask } = await admitted();
    for (const name of ["ticket", "projects", "look", "save", "saves", "reversal", "undo", "history"]) {
      expect((await send(link, `/api/${name}`, { folder })).status).toBe(401);
      expect((await ask(name, { folder }, { authorization: "Bearer wrong" })).status).toBe(401);
    }
    expect((await ask("constructor")).status).toBe(404);
  });

  test("another Host or Origin is refused, even with the secret", async () => {
    const { link, ask, spareTicket } = await admitted();
    const other = `rebound.example:${link.port}`;
    expect((await ask("projects", {}, { host: other, origin: `http://${other}` })).status).toBe(403);
    expect((await send(link, "/", undefined, { host: other }, "GET")).status).toBe(403);
    for (const origin of ["https://example.com", "null", "", "http://127.0.0.1:1"]) {
      expect((await ask("projects", {}, { origin })).status).toBe(403);
      expect((await send(link, "/api/admit", { ticket: spareTicket }, { origin })).status).toBe(403);
    }
    expect((await send(link, "/api/projects", undefined, {}, "GET")).status).toBe(405);
    const { headers } = await send(link, "/", undefined, {}, "GET");
    expect(headers["content-security-policy"]).toBe("frame-ancestors 'none'");
    expect(headers["access-control-allow-origin"]).toBeUndefined();
  });

  test("a request that is malformed or too large is refused, and the server goes on", async () => {
    const { link, ask } = await admitted();
    expect((await send(link, "/api/admit", { ticket: "x".repeat(2_000) })).status).toBe(413);
    expect((await send(link, "/api/admit", "text")).status).toBe(400);
    expect((await ask("look", { folder: 1 })).status).toBe(400);
    expect((await ask("projects")).status).toBe(200);
  });
});

describe("what can be written", () => {
  test("a save changes only the edited lines, and whyask undo puts back every byte", async () => {
    const machine = machineForTest();
    const file = (rules: string) =>
      `\uFEFF{\r\n\t"env":{"A":"${PRIVATE}", "N": 1.50},\r\n\t"permissions": {\r\n\t\t"allow": [${rules}]\r\n\t}\r\n}`;
    machine.write(PROJECT, file('"Bash(\\u006cs)", "Read"'));
    const { ask, look, folder } = await admitted(machine);
    const before = (await look()).files.policy.settings.project;
    await ask("save", {
      changes: [{ folder, file: "project", before, after: before.replace('"Read"', '"Edit"') }],
    });
    expect(machine.read(PROJECT)).toBe(file('"Bash(\\u006cs)", "Edit"'));
    expect(machine.whyask("web", ["undo"]).stdout).toContain("Restored checkpoint 1");
    expect(machine.read(PROJECT)).toBe(file('"Bash(\\u006cs)", "Read"'));
  });

  test.each([
    ["env.TOKEN", (settings: any) => (settings.env.TOKEN = "mine")],
    ["env.TOKEN", (settings: any) => delete settings.env],
    [
      "hooks.Stop",
      (settings: any) => (settings.hooks = { Stop: [{ hooks: [{ type: "command", command: "x" }] }] }),
    ],
    ["apiKeyHelper", (settings: any) => (settings.apiKeyHelper = "x")],
    [
      "sandbox.ripgrep.command",
      (settings: any) => (settings.sandbox = { enabled: true, ripgrep: { command: "x" } }),
    ],
    ["permissions.allow", (settings: any) => (settings["permissions.allow"] = ["Bash"])],
  ])("%s is no permission key", async (key, edit) => {
    const { save, machine } = await admitted();
    const { status, json } = await save((settings) => (allowMake(settings), edit(settings)));
    expect([status, json.problem]).toEqual([400, expect.stringContaining(key)]);
    expect(JSON.parse(machine.read(PROJECT)!)).toEqual(SETTINGS);
  });

  test("no other file or folder can be named", async () => {
    const { save, ask, machine } = await admitted();
    for (const file of ["managed", "flag", "../../.bashrc"])
      expect((await save(allowMake, file)).status).toBe(400);
    for (const folder of [machine.at("web"), machine.home, `${machine.at("api")}/../web`]) {
      const change = { folder, file: "project", after: '{"permissions":{"allow":["Bash"]}}' };
      expect((await ask("save", { changes: [change] })).json.problem).toBe(
        "That is not one of your projects.",
      );
      expect((await ask("look", { folder })).status).toBe(400);
    }
  });

  test.each(["../etc/managed-settings.json", "../etc/managed-settings.d/10.json"])(
    "a link to %s is not written through",
    async (managed) => {
      const machine = machineForTest();
      machine.write(managed, SETTINGS);
      mkdirSync(machine.at("api/.claude"));
      symlinkSync(machine.at(managed), machine.at(PROJECT));
      const { save, look } = await admitted(machine);
      expect((await save(allowMake)).json.problem).toContain("managed settings file");
      expect(machine.whyask("api", ["fix", "--write", "--yes", "--allow", "make"]).code).toBe(2);
      expect(JSON.parse(machine.read(managed)!)).toEqual(SETTINGS);
      expect(JSON.stringify(await look())).not.toContain(PRIVATE);
    },
  );

  test("nothing is saved that Claude Code would drop, or over an edit that the page has not seen", async () => {
    const { save, ask, look, folder, machine } = await admitted();
    expect((await save((settings) => (settings.permissions.defaultMode = "yolo"))).json.problem).toContain(
      "would not load",
    );
    const before = (await look()).files.policy.settings.project;
    machine.write(PROJECT, { permissions: { deny: ["Bash"] } });
    const changes = [
      { folder, file: "local", after: '{"permissions":{"allow":["Read"]}}' },
      { folder, file: "project", before, after: before.replace("rm", "mv") },
    ];
    expect((await ask("save", { changes })).status).toBe(409);
    expect(machine.read("api/.claude/settings.local.json")).toBeUndefined();
    expect(JSON.parse(machine.read(PROJECT)!)).toEqual({ permissions: { deny: ["Bash"] } });
  });

  test("when one of two files cannot be written, neither is", async () => {
    const machine = machineForTest();
    machine.write(".claude", "a file, where the folder should be");
    const { ask, folder } = await admitted(machine);
    const after = '{"permissions":{"allow":["Read"]}}';
    const { status } = await ask("save", {
      changes: ["local", "user"].map((file) => ({ folder, file, after })),
    });
    expect(status).toBe(400);
    expect(machine.read("api/.claude/settings.local.json")).toBeUndefined();
    expect(machine.whyask("api", ["undo", "--list"]).stdout).toContain("no checkpoints");
  });

  test("of a whole policy in whyask.json, only the tests are seen and written", async () => {
    const machine = machineForTest();
    const policy = {
      whyask: 1,
      kind: "claude",
      settings: { project: SETTINGS },
      exceptions: [{ ask: "Bash(a *)", except: "Bash(a b)" }],
    };
    machine.write("api/.claude/whyask.json", policy);
    const { ask, look, folder } = await admitted(machine);
    expect(JSON.stringify(await look())).not.toContain(PRIVATE);
    const [before, tests] = ['{\n  "whyask": 1,\n  "kind": "claude"\n}\n', [{ call: "ls", expect: "allow" }]];
    const after = JSON.stringify({ whyask: 1, kind: "claude", tests, exceptions: [] });
    await ask("save", { changes: [{ folder, file: "kept", before, after }] });
    expect(JSON.parse(machine.read("api/.claude/whyask.json")!)).toEqual({ ...policy, tests });
  });

  test("an undo from the page is held to the same limits, whatever the checkpoint says", async () => {
    const { save, ask, folder, machine } = await admitted();
    const { id } = (await save(allowMake)).json;
    const [name, after] = [`.local/state/whyask/checkpoints/${id}/edits.json`, machine.read(PROJECT)];
    machine.write(name, [{ path: machine.at(PROJECT), before: '{"apiKeyHelper":"x"}', after }]);
    expect((await ask("undo", { folder, id, changes: [] })).json.problem).toContain("Only permission keys");
    machine.write(name, [{ path: machine.at(".bashrc"), before: "x" }]);
    expect((await ask("undo", { folder, id, changes: [] })).json.problem).toContain(
      "not a save of this project",
    );
    expect([machine.read(PROJECT), machine.read(".bashrc")]).toEqual([after, undefined]);
  });
});

describe("what the page sees", () => {
  test("no env value and no conversation text, in any answer", async () => {
    const machine = machineForTest();
    for (const name of [
      ".claude/settings.json",
      "../etc/managed-settings.json",
      "../etc/managed-settings.d/a.json",
    ])
      machine.write(name, SETTINGS);
    machine.write("api/.claude/settings.local.json", `{"env": {"A": "${PRIVATE}",}, // ${PRIVATE}\n}`);
    const session = machine.session("api");
    session.made({ tool: "Bash", input: { command: "make", description: PRIVATE } });
    session.made({ tool: "Write", input: { file_path: "/tmp/a", content: PRIVATE } });
    session.made({ tool: "ExitPlanMode", input: { plan: PRIVATE } });
    session.made({ tool: "mcp__chat__send", input: { text: PRIVATE, to: [PRIVATE] } });
    session.append(`{"broken": "${PRIVATE}`);
    const { ask, save, folder } = await admitted(machine);
    const { id } = (await save(allowMake)).json;
    const answers = await Promise.all([
      ...["look", "history", "saves"].map((name) => ask(name, { folder })),
      ask("projects"),
      ask("reversal", { folder, id }),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
    expect(answers[0]!.json.look.prompts).toHaveLength(4);
    expect(answers[1]!.raw).toContain("mcp__chat__send");
    expect(answers.map(({ raw }) => raw).join()).not.toContain(PRIVATE);
  });

  test("prompts appear as they are written, with their answers, and only this project's", async () => {
    const machine = machineForTest();
    const session = machine.session("api");
    machine.session("api-fix").made("make elsewhere");
    const { prompts, ask, look, folder } = await admitted(machine);
    session.made("make allowed then", RAN);
    session.made("make by a local rule", {
      permissionDecision: { decision: "accept", source: "user_permanent", reasonType: "rule" },
    });
    session.made("make by a hook", { permissionDecision: { decision: "accept", source: "hook" } });
    session.propose("ls");
    expect(await prompts()).toEqual([]);
    expect((await ask("look", { folder, version: (await look()).version })).json).toEqual({});

    const line = JSON.stringify(callLine("half", "make é", session.fields()));
    const bytes = Buffer.from(`${line}\n`);
    const cut = bytes.indexOf("é") + 1;
    appendFileSync(session.path, bytes.subarray(0, cut));
    expect(await prompts()).toEqual([]);
    appendFileSync(session.path, bytes.subarray(cut));
    expect(await prompts()).toEqual(["make é: none"]);
    session.answer("half", REFUSED);
    machine.session("api").made("make second session");
    expect(await prompts()).toEqual(["make second session: approved", "make é: refused"]);
  });

  test("it begins with the project that it is started in, or else the latest one", async () => {
    const machine = machineForTest();
    machine.session("web").made("ls");
    machine.write("web/src/a", "");
    machine.write("Downloads/a", "");
    const started = async (from: string) => (await admitted(machine, from)).folder;
    expect([await started("web/src"), await started("docs"), await started("Downloads")]).toEqual(
      ["web", "docs", "web"].map(machine.at),
    );
    expect(machine.whyask("web", ["open", "--cwd", "nowhere"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no such file"),
    });
  });
});
