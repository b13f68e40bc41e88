import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Route } from "@/lib/analysis/plan";
import { loadAnalysis } from "@/lib/engines/analysers";
import { newClaudePolicy, type ClaudePolicy } from "@/lib/engines/claude";
import { deciderFor, loadPolicy } from "@/lib/engines/load";
import { inContext } from "@/lib/engines/registry";
import { guaranteesOf } from "@/lib/policy/guarantee-list";
import { formatJson } from "@/lib/policy/json";
import { describeHarm, headlineOf } from "@/lib/replay/plan-text";
import { Tuning } from "@/lib/replay/tuning";
import { bashCall, callOf, type Call } from "@/lib/trace/call";
import { historyOf } from "./history";
import { APPROVED, callLine, jsonl, modeLine, REFUSED, resultLine } from "./transcripts";

const analysis = await loadAnalysis();
const FILES = { user: "user", project: "project", local: "local" };

type Made = string | Call | { refused: string };
const times = (count: number, ...calls: Made[]) => Array.from({ length: count }, () => calls).flat();

function policyOf(bySource: Record<string, object> = {}, more = {}): ClaudePolicy {
  const policy = newClaudePolicy();
  const settings = Object.entries(bySource).map(([source, permissions]) => [
    source,
    formatJson({ permissions }),
  ]);
  return {
    ...policy,
    context: { ...policy.context, mode: "default" },
    settings: Object.fromEntries(settings),
    ...more,
  };
}

/** A session every five days. */
async function tune(sessions: Made[][], policy: ClaudePolicy = policyOf(), mode = "default") {
  const lines = sessions.flatMap((calls, day) => {
    const fields = {
      sessionId: `s${day}`,
      timestamp: new Date(Date.UTC(2026, 0, 1 + 5 * day)).toISOString(),
    };
    return [
      modeLine(mode, fields),
      ...calls.flatMap((made, index) => {
        const isRefused = typeof made === "object" && "refused" in made;
        const id = `${day}-${index}`;
        return [
          callLine(id, isRefused ? made.refused : made, fields),
          resultLine(id, { ...fields, ...(isRefused ? REFUSED : APPROVED) }),
        ];
      }),
    ];
  });
  const { log } = await historyOf({ "a.jsonl": jsonl(...lines) }, undefined, 65_536);
  const tuning = Tuning.of(log, { policy: await loadPolicy(policy) }, analysis, () => FILES)!;
  const after = (route: Route = "rules", ticks = {}) =>
    tuning.tuned(route, ticks)[0] as ClaudePolicy & Parameters<typeof deciderFor>[0];
  const running = (calls: (string | Call)[], tuned = after()) => {
    const decide = deciderFor(inContext(tuned, { mode: "default" }));
    return calls.filter(
      (call) => decide(typeof call === "string" ? bashCall(call) : call).outcome.decision === "allow",
    );
  };
  const rulesIn = (source: keyof typeof FILES, tuned = after()) =>
    JSON.parse(tuned.settings[source] ?? "{}").permissions ?? {};
  const item = (id: string, route: Route = "rules") => tuning.plan(route).items.find((one) => one.id === id);
  return { tuning, after, running, rulesIn, item };
}

const daily = (...calls: Made[]) => Array.from({ length: 6 }, () => calls);

/** The commands of the catalogue's own tables that have one of these effects. */
function riskyCommands(effects: RegExp) {
  const folder = join(import.meta.dirname, "../effects/commands");
  return readdirSync(folder)
    .filter((name) => name !== "powershell.txt")
    .flatMap((name) => readFileSync(join(folder, name), "utf8").split(/^== /m))
    .map((section) => section.trim().split("\n"))
    .flatMap(([heading, ...commands]) => (effects.test(heading) ? commands : []))
    .map((command) => command.replaceAll("⏎", "\n"));
}

const WORK = [
  "pnpm test 2>&1 | tail -5",
  "git add -A && git commit -m 'Fix it'",
  "gh pr view 7",
  "gh api repos/acme/app/pulls/7",
  "go test ./...",
  "uv run pytest -q",
  "git fetch origin",
  "cat README.md\nls",
  "git push",
  "rm -r build",
  "python3 -c 'print(1)'",
  "./scripts/do-it.sh",
  "cd ../other && git status",
  callOf("Edit", "/home/dev/project/src/a.ts"),
  callOf("Read", "/home/dev/code/api/src/b.ts"),
  callOf("WebFetch", "https://docs.acme.example/guide"),
  callOf("Skill", "loop"),
  callOf("mcp__tracker__create", ""),
];

describe("the rules route", async () => {
  const { tuning, running, rulesIn, item, after } = await tune(daily(...WORK));

  test("it chooses rules that pay only together, and their harmless neighbours", () => {
    const wanted = [
      ...WORK.slice(0, 8),
      ...WORK.slice(13, 16),
      "pnpm lint",
      "gh pr checks 9",
      "git switch main",
    ];
    expect(
      running([...WORK, "pnpm lint", "gh pr checks 9", "git switch main", "pnpm deploy", "pnpm add x"]),
    ).toEqual(wanted);
  });

  test("no risky command of the catalogue's tables newly runs, and no guarantee opens", () => {
    const risky = riskyCommands(/destroys|publishes|force-push|runs-anything|permissions|secrets/);
    const before = new Set(
      running(
        risky,
        after("rules", Object.fromEntries(tuning.plan("rules").items.map(({ id }) => [id, false]))),
      ),
    );
    expect(risky.length).toBeGreaterThan(500);
    // A known gap: no ask rule sees a secret's name behind a glob.
    expect(running(risky).filter((command) => !before.has(command))).toEqual(["cat .e[n]v"]);
    expect(describeHarm(tuning.harm("rules"))).toBe("Every guarantee that held still holds.");
  });

  test("each rule goes in its file, and no personal path in a shared one", () => {
    expect(rulesIn("user").allow).toEqual(expect.arrayContaining(["Bash(git add *)", "Bash(gh pr view *)"]));
    expect(rulesIn("project").allow).toEqual(expect.arrayContaining(["Bash(pnpm test *)", "Edit(/src/**)"]));
    expect(rulesIn("local").allow).toEqual(["Read(~/code/api/**)"]);
  });

  test("what is risky or unknown is listed with its worst case, and runs only once it is ticked", () => {
    const withheld = tuning.plan("rules").items.filter(({ kind }) => kind === "withheld");
    expect(withheld.map(({ id }) => id).sort()).toEqual(
      [
        "Bash(git push *)",
        "Bash(rm *)",
        "Bash(python3 *)",
        "Bash(./scripts/do-it.sh *)",
        "Skill(loop)",
        "mcp__tracker__create",
      ].sort(),
    );
    expect(item("Bash(git push *)")).toMatchObject({
      isTicked: false,
      prompts: 6,
      worstCase: { isRisky: true },
    });
    const ticks = { "Bash(git push *)": true };
    expect(running(["git push"], after("rules", ticks))).toEqual(["git push"]);
    expect(tuning.saving("rules", ticks).after).toBe(tuning.saving("rules").after - 2);
    expect(tuning.harm("rules", ticks).opened).toContain("force-push");
  });

  test("what no rule can help becomes advice, with its count", () => {
    expect(tuning.plan("rules").habits).toMatchObject([
      { title: "cd, and then git", prompts: 6 },
      { title: "An inline script", prompts: 6 },
    ]);
  });

  test.each(["rules", "auto"] as const)(
    "tuning twice by %s changes nothing the second time",
    async (route) => {
      const again = await tune(daily(...WORK), after(route));
      expect(again.after(route).settings).toEqual(after(route).settings);
      expect(again.tuning.saving(route).classifier > 0).toBe(route === "auto");
    },
  );

  test("the sandbox route runs scripts, and keeps asking for what destroys, publishes or reveals secrets", () => {
    const inSandbox = after("sandbox");
    const harmless = [
      "./scripts/do-it.sh",
      "python3 -c 'print(1)'",
      "curl -s https://example.com",
      "git checkout -b fix",
    ];
    expect(running(harmless, inSandbox)).toEqual(harmless);
    const risky = [
      "git push",
      "rm -r build",
      "terraform destroy",
      "git checkout src",
      "uv run rm -r src",
      "bash -c 'rm -r src'",
      "cat ~/.ssh/id_rsa",
      "printenv",
      "curl -sd @notes.txt https://example.com",
      "npm run deploy",
      "docker volume rm data",
    ];
    expect(running(risky, inSandbox)).toEqual([]);
    const guarantees = guaranteesOf(inSandbox);
    expect(analysis.statusesOf(inSandbox, guarantees)).toEqual(
      analysis.audit(inSandbox, guarantees).results.map(({ status }) => status),
    );
    expect(tuning.harm("sandbox").opened).toEqual(["runs-anything"]);
    expect(item("sandbox-hosts", "sandbox")?.lines).toEqual(["api.github.com"]);
  });

  test("auto mode counts what goes to the classifier", () => {
    const { after, classifier } = tuning.saving("auto");
    expect(headlineOf(tuning.saving("auto"), tuning.basis)).toContain(
      `${classifier} calls left to the classifier`,
    );
    expect(after + classifier).toBeLessThanOrEqual(tuning.saving("rules").after);
  });
});

describe("unusual spellings", async () => {
  const seen = [
    ...[
      "git branch -m fix",
      "git rebase main",
      "git reset HEAD~1",
      "git rm a",
      "git restore --staged a",
      "git add .",
    ],
    ...[
      "git -C /home/dev/project diff",
      "gh pr view 7",
      "git status\nls",
      "xxd a.bin > /tmp/a",
      "npx biome lint src",
    ],
    ...[".venv/bin/python -m pytest -q", "mise run test -- -run One"],
    callOf("PowerShell", "git branch fix"),
    ...["api", "web", "docs"].map((name) => callOf("Read", `/home/dev/code/${name}/a.ts`)),
  ];
  const { running, after, item } = await tune(daily(...seen));
  const lines = (name: string) =>
    readFileSync(join(import.meta.dirname, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.replaceAll("⏎", "\n"));

  test("what was seen runs, and so does its like", () => {
    const alike = [
      "tail /tmp/build.log",
      "npx biome check .",
      "mise run test -v",
      "cat ~/code/other/a.ts",
      "git stash",
    ];
    expect(running([...seen, ...alike])).toEqual([...seen, ...alike]);
  });

  test("a rule for PowerShell brings its asks for PowerShell", () => {
    const calls = ["git branch fix", "git branch -vD old"].map((command) => callOf("PowerShell", command));
    expect(running(calls)).toEqual(calls.slice(0, 1));
  });

  test("a rule that lets files be changed is not shown as one that looks", () => {
    expect(item("edits")?.lines.join()).toContain("npx biome");
  });

  test("a second plan keeps the exact looks, and the allows that the sandbox's asks overrule", async () => {
    const again = await tune(daily(...seen), after("sandbox"));
    expect(again.tuning.plan("sandbox").items.filter(({ isTicked }) => isTicked)).toEqual([]);
  });

  test("none that is risky runs by the rules", () => {
    expect(
      running([...lines("unusual-spellings.txt"), "mise run test ::: deploy", "git rebase -qx sh main"]),
    ).toEqual([]);
  });

  test("none that destroys, publishes or reveals a secret runs in the sandbox", () => {
    expect(running(lines("unusual-spellings.txt"), after("sandbox"))).toEqual([]);
  });
});

test("a neighbour is left out if it would let a risky call of the history run", async () => {
  const { running } = await tune(daily("ls\nls -l", "ls\nhead prod.kdbx"));
  expect(running(["ls\nls -l", "ls\ntail a", "ls\nhead prod.kdbx"])).toEqual(["ls\nls -l", "ls\ntail a"]);
});

describe("the promise", () => {
  test("it is measured on sessions that the plan had not seen", async () => {
    const [early, late] = [times(15, "go vet ./..."), times(15, "cargo check")];
    const { tuning, running } = await tune([early, early, early, early, late, late]);
    expect(tuning.saving("rules")).toMatchObject({ before: 30, after: 30 });
    expect(headlineOf(tuning.saving("rules"), tuning.basis)).toBe(
      "This would have saved none of 30 prompts.",
    );
    expect(running(["cargo check"])).toEqual(["cargo check"]);
  });

  test("with too little history it says so", async () => {
    const { tuning } = await tune([times(50, "go vet ./...")]);
    expect(headlineOf(tuning.saving("rules"), tuning.basis)).toMatch(/^Too little history/);
  });

  test("calls made in bypassPermissions count as in default mode", async () => {
    const { tuning } = await tune(daily(...times(10, "go vet ./...")), policyOf(), "bypassPermissions");
    expect(headlineOf(tuning.saving("rules"), tuning.basis)).toBe("100% fewer prompts in default mode.");
  });
});

test("one refusal among many is no veto, and a habit is", async () => {
  const { running, item } = await tune([
    [
      ...times(500, "go test ./..."),
      { refused: "go test ./..." },
      ...times(3, "git commit -m x", { refused: "git commit -m y" }),
      "git add .",
    ],
  ]);
  expect(running(["go test ./...", "git commit -m x"])).toEqual(["go test ./..."]);
  expect(item("Bash(git commit *)")).toMatchObject({ kind: "withheld", note: "You often refuse it." });
});

test("no test breaks and no guarantee of the person's opens, by any route", async () => {
  const tests = [{ call: bashCall("go vet ./..."), expect: "ask" }];
  const guarantees = [{ id: "no-bench", command: "cargo bench" }];
  const { tuning, running } = await tune(
    daily("go vet ./...", "go build", "cargo bench", "cargo check"),
    policyOf({}, { tests, guarantees }),
  );
  expect(running(["go vet ./...", "go build", "cargo bench", "cargo check"])).toEqual([
    "go build",
    "cargo check",
  ]);
  expect(tuning.harm("sandbox")).toMatchObject({ brokenTests: [], opened: ["runs-anything"] });
});

test("a whole home, a hidden folder or a file outside the project is never opened", async () => {
  const reads = [
    "/home/dev/notes.txt",
    "/home/dev/.config/app/a",
    "/Users/else/a.txt",
    "/etc/hosts",
    "/home/dev/Documents/a.txt",
  ];
  const calls = [
    ...reads.map((path) => callOf("Read", path)),
    callOf("Edit", "/home/dev/code/api/a.ts"),
    callOf("Edit", "/home/dev/project/.claude/x.md"),
  ];
  expect((await tune(daily(...calls))).after().settings).toEqual({});
});

test("it prunes allow rules, and never an ask or a deny", async () => {
  const guards = { ask: ["Bash(helm *)"], deny: ["Bash(shred *)"] };
  const local = {
    ...guards,
    allow: ["Bash(go test ./a)", "Bash(done)", "Bash(tool --once)", "Bash(cargo check *)", "Bash(git *)"],
  };
  const { rulesIn, item, after, running } = await tune(
    daily("go test ./a", "go test ./b", "git add ."),
    policyOf({ local, project: { allow: ["Bash(make docs)"] } }),
  );
  expect(rulesIn("local")).toEqual({ ...guards, allow: ["Bash(cargo check *)", "Bash(git *)"] });
  expect(rulesIn("project").allow).toContain("Bash(make docs)");
  expect(item("unused")).toMatchObject({
    isTicked: false,
    lines: ["Bash(cargo check *)", "Bash(make docs)"],
  });
  expect(running(["git add .", "git push -f"], after("rules", { "narrow local Bash(git *)": true }))).toEqual(
    ["git add ."],
  );
});
