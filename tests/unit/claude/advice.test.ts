import { describe, expect, test } from "vitest";
import { deciderFor, loadAdvisor, loadPolicy } from "@/lib/engines/load";
import { DEFAULT_ENGINE, engineNamed } from "@/lib/engines/registry";
import { decodeLink, encodeLink } from "@/lib/formats/link";
import { explainAdvice } from "@/lib/trace/advice";
import { bashCall, callOf, subjectOf, type Call } from "@/lib/trace/call";
import { explainTrace, lostMatches } from "@/lib/trace/explain";
import { objectionsOf } from "@/lib/trace/objections";
import { orderOfChecks } from "@/lib/trace/order";
import { plainText } from "@/lib/trace/sentence";
import type { Trace } from "@/lib/trace/trace";
import { traceOf } from "./support";

async function answer(given: string | Call, project: object | string, scenario: object = {}) {
  const policy = await loadPolicy(
    DEFAULT_ENGINE.fromScenario({ mode: "default", settings: { project }, calls: [], ...scenario }),
  );
  const trace = deciderFor(policy)(typeof given === "string" ? bashCall(given) : given);
  const advice = (await loadAdvisor(policy)).advise(policy, trace);
  const text = [explainTrace(trace), ...explainAdvice(advice, trace), advice.remedy ?? []]
    .map(plainText)
    .join(" ");
  return { trace, advice, text };
}

const allow = (...rules: string[]) => ({ permissions: { allow: rules } });
const marked = (trace: Trace) =>
  objectionsOf(trace).map(({ outcome, marks }) => [
    outcome.cause.id,
    ...marks.map(({ start, end }) => subjectOf(trace.call).slice(start, end)),
  ]);
const partDecisions = (trace: Trace) => trace.parts.map(({ outcome }) => outcome.decision);

describe("every reason to prompt is marked, and no part that would prompt is green", () => {
  test("a heredoc takes the built-in approval from the commands beside it", () => {
    const trace = traceOf("git status | head -3 && psql <<'EOF'\nselect 1;\nEOF", {
      allow: ["Bash(psql *)"],
    });
    expect(partDecisions(trace)).toEqual(["ask", "ask", "allow"]);
    expect(marked(trace)).toEqual([["not-plain", "<<'EOF'"]]);
  });

  test("each variable", () => {
    const trace = traceOf("npm test -- $FILE && git add $X", { allow: ["Bash(npm *)", "Bash(git *)"] });
    expect(partDecisions(trace)).toEqual(["ask", "ask"]);
    expect(marked(trace)).toEqual([
      ["variable", "$FILE"],
      ["variable", "$X"],
    ]);
  });

  test("parentheses", () => {
    const trace = traceOf("git add -A && (git status | head)", { allow: ["Bash(git *)", "Bash(head *)"] });
    expect(partDecisions(trace)).toEqual(["allow", "ask", "ask"]);
    expect(marked(trace)[0]).toEqual(["group", "(git status | head)"]);
  });

  test("a path that is checked only once the line can be read", () => {
    const trace = traceOf("tool $X > out", { allow: ["Bash(tool *)"] });
    expect(marked(trace)).toEqual([
      ["variable", "$X"],
      ["redirect", "out"],
    ]);
  });

  test("a backslash beside a pipe", () => {
    const trace = traceOf("tool a \\\n | tool b", { allow: ["Bash(tool *)"] });
    expect([partDecisions(trace), marked(trace)]).toEqual([
      ["ask", "allow"],
      [["stranded-continuation", "\\"]],
    ]);
  });
});

test("a step whose rule matches says so, though a later one decides", () => {
  const rows = orderOfChecks(
    traceOf("cat .env", { ask: ["Bash(cat *)", "Bash(cat .env)"], deny: ["Read(.env)"] }),
  );
  expect(rows.filter(({ matches }) => matches.length > 0).map(({ id, summary }) => [id, summary])).toEqual([
    ["ask-exact", "set aside"],
    ["deny-path", "decided here"],
    ["ask-prefix", "applies too"],
  ]);
});

test("a path rule that lets a file pass has not lost", () => {
  const trace = traceOf("tool > out", { allow: ["Bash(tool *)", "Edit(out)"] });
  expect([trace.outcome.decision, lostMatches(trace)]).toEqual(["allow", []]);
});

test("in PowerShell an ask rule holds beside a command that has no rule", () => {
  const call = callOf("PowerShell", "tool a; git push");
  expect(
    traceOf(call, { ask: ["PowerShell(git push *)"] }, { mode: "bypassPermissions" }).outcome.decision,
  ).toBe("ask");
});

describe("the answer names the rule that the person is asking about", () => {
  test("one that auto mode suspends, with the narrower one that works", async () => {
    const { text, advice } = await answer("npm run lint", allow("Bash(npm run:*)"), { mode: "auto" });
    expect(text).toMatch(
      /^Your allow rule `Bash\(npm run:\*\)` \(project settings, line 4\) matches, but auto mode suspends it/,
    );
    expect(advice.add).toEqual({ source: "project", rules: ["Bash(npm run lint)"] });
  });

  const DROPPED = '{"permissions": {"allow": ["Bash(make *)"], "deny": ["Bash(ls *)"],}}';
  const doc = callOf("Write", "/home/dev/project/docs/a.md");
  test.each([
    ["make a", DROPPED, /`Bash\(make \*\)`.*its file has an error.*to the local settings/],
    ["ls", DROPPED, /deny rule `Bash\(ls \*\)`.*its file has an error/],
    [
      doc,
      allow("Write(docs/**)"),
      /`Write\(docs\/\*\*\)`.*does not apply.*Write `Edit\(docs\/\*\*\)` instead/,
    ],
    [
      callOf("WebFetch", "https://docs.acme.com/a"),
      allow("WebFetch(docs.acme.com)"),
      /`WebFetch\(docs.acme.com\)`.*`WebFetch\(domain:docs.acme.com\)`/,
    ],
    ["make a", allow("Bash(make *"), /`Bash\(make \*`.*Write `Bash\(make \*\)` instead/],
    ["make a", allow("Bsah(make *)"), /no tool called `Bsah`/],
    ["make a -j", allow("Bash(make:* -j)"), /Write `Bash\(make \* -j\)` instead/],
    [
      callOf("Agent", "x"),
      { permissions: { ask: ["Agent(x)"] } },
      /ask rule `Agent\(x\)`.*Only deny rules can/,
    ],
    [
      callOf("Read", "/opt/a"),
      allow("Read(/opt/**)"),
      /`Read\(\/opt\/\*\*\)`.*takes two: `Read\(\/\/opt\/\*\*\)`/,
    ],
    ["cat /opt/a", allow("Read(/opt/**)"), /takes two/],
    [
      "make a",
      { permissions: { allowedTools: ["Bash(make *)"] } },
      /`Bash\(make \*\)`.*does not read `permissions.allowedTools`/,
    ],
    [
      callOf("Read", "/etc/hosts"),
      allow("Read(**)"),
      /`Read\(\*\*\)`.*stops at the working directory.*`Read\(\/\/etc\/hosts\)`/,
    ],
  ])("%j under %j", async (call, settings, expected) => {
    expect((await answer(call, settings)).text).toMatch(expected);
  });

  test("and none that is about another call", async () => {
    const { advice } = await answer(doc, allow("Write(src/**)", "Bash(make *", "Edit(/opt/**)"));
    expect(advice.missed).toEqual([]);
  });
});

describe("advice", () => {
  test("holds out no allow rule under classifyAllShell", async () => {
    const user = { autoMode: { classifyAllShell: true } };
    const { text, advice, trace } = await answer("make a", {}, { mode: "auto", settings: { user } });
    expect(text).toContain("No allow rule can help: with `autoMode.classifyAllShell`");
    expect([advice.add, trace.outcome.overrode?.cause.remedy]).toEqual([undefined, "none"]);
  });

  test("names a rule for each reason", async () => {
    const { advice } = await answer("make a > out && cat /etc/hosts", {});
    expect(advice.add?.rules.toSorted()).toEqual(["Bash(make a)", "Edit(/out)", "Read(//etc/hosts)"]);
  });

  test("warns when only a broad rule works", async () => {
    const { text } = await answer("cd src && git status", {});
    expect(text).toContain(
      "No narrow rule was found. It would run with `Bash` in the project settings, but that allows far more",
    );
  });

  test("names the managed settings where only their rules count", async () => {
    const { text } = await answer(
      "make",
      {},
      { settings: { managed: { allowManagedPermissionRulesOnly: true } } },
    );
    expect(text).toContain("to the managed settings makes it run. Only an administrator");
  });

  test("for a harness policy names the row", async () => {
    const policy = await loadPolicy(engineNamed("harness").create());
    const trace = deciderFor(policy)(bashCall("ls && make a.o"));
    expect((await loadAdvisor(policy)).advise(policy, trace).add?.rules).toEqual(["^make a\\.o$"]);
  });
});

test.each([allow("Bash(make *)"), {}])(
  "a link keeps the note on a hook, and not what the hook runs: %j",
  async (rest) => {
    const hooks = {
      PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "private-guard" }] }],
    };
    const sent = DEFAULT_ENGINE.fromScenario({
      mode: "default",
      settings: { project: { hooks, ...rest } },
      calls: [],
    });
    const share = async (policy: typeof sent) =>
      loadPolicy((await decodeLink(await encodeLink({ policy }))).policy);
    const passedOn = await share(await share(sent));
    const [original, shared] = [await loadPolicy(sent), passedOn].map((policy) =>
      deciderFor(policy)(bashCall("make a")),
    );
    expect(shared.notes).toEqual(original.notes);
    expect(shared.notes[0].text).toContain("a hook that could change the verdict");
    expect(JSON.stringify(passedOn)).not.toContain("private-guard");
  },
);
