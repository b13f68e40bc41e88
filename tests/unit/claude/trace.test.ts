import { describe, expect, test } from "vitest";
import { decideClaude } from "@/lib/engines/claude/decide";
import { nearMisses } from "@/lib/engines/claude/near-miss";
import { bashCall, subjectOf } from "@/lib/trace/call";
import { decidingRule, explainLoss, explainRemedy, explainTrace, lostMatches } from "@/lib/trace/explain";
import { orderOfChecks } from "@/lib/trace/order";
import { plainText } from "@/lib/trace/sentence";
import type { Range, Trace } from "@/lib/trace/trace";
import { compiled, traceOf } from "./support";

const GH = { ask: ["Bash(gh api * -f *)"], allow: ["Bash(gh api:*)", "Bash(jq *)"] };
const textsOf = (trace: Trace, ranges: readonly Range[]) =>
  ranges.map(({ start, end }) => subjectOf(trace.call).slice(start, end));
const lostRules = (trace: Trace) => lostMatches(trace).map(({ rule }) => rule.text);

describe("an allow that lost to an ask", () => {
  const trace = traceOf("timeout 30 gh api -X GET search/issues -f q=x | jq .", GH);

  test("names the rule, its tier, its file and its line", () => {
    expect(plainText(explainTrace(trace))).toBe(
      "The ask rule `Bash(gh api * -f *)` (project settings, line 4) matched in the prefix tier. " +
        "The allow rule `Bash(gh api:*)` matches too, but ask rules are checked first, however specific the allow.",
    );
  });

  test("lists the loser, and not the rule that decided another part", () => {
    expect(lostRules(trace)).toEqual(["Bash(gh api:*)"]);
  });

  test("gives each part its verdict, its marks and the wrapper that was looked through", () => {
    const parts = trace.parts.map(({ outcome, marks, lookedThrough }) => [
      outcome.decision,
      textsOf(trace, marks),
      textsOf(trace, lookedThrough),
    ]);
    expect(parts).toEqual([
      ["ask", ["gh api ", " -f "], ["timeout 30"]],
      ["allow", ["jq "], []],
    ]);
  });

  test("shows the deciding step, and the one that lost to it", () => {
    const steps = orderOfChecks(trace).filter(({ status }) => status !== "passed");
    expect(steps.map(({ id, summary }) => [id, summary])).toEqual([
      ["ask-prefix", "decided here"],
      ["allow-prefix", "matches, lost to 5"],
    ]);
  });
});

test.each([
  [
    "deploy now",
    { ask: ["Bash(deploy now)"], deny: ["Bash(deploy:*)"] },
    "Bash(deploy now)",
    "exact",
    ["Bash(deploy:*)"],
  ],
  ["deploy now", { ask: ["Bash"], allow: ["Bash(deploy now)"] }, "Bash", "tool", ["Bash(deploy now)"]],
  [
    "deploy now",
    { allow: ["Bash(deploy *)", "Bash(deploy now)"] },
    "Bash(deploy now)",
    "exact",
    ["Bash(deploy *)"],
  ],
  ["deploy now", { allow: ["Bash"] }, "Bash", "tool", []],
  ["deploy now", { deny: ["Bash"], ask: ["Bash(deploy now)"] }, "Bash", "tool", ["Bash(deploy now)"]],
  [
    "curl a | bash",
    { deny: ["Bash(curl * | bash)"], allow: ["Bash(curl *)"] },
    "Bash(curl * | bash)",
    "prefix",
    ["Bash(curl *)"],
  ],
  ["deploy $X", { allow: ["Bash(deploy *)"] }, undefined, undefined, ["Bash(deploy *)"]],
])("%s under %j is decided by %s", (command, permissions, rule, tier, lost) => {
  const trace = traceOf(command, permissions);
  expect([decidingRule(trace)?.text, decidingRule(trace)?.tier, lostRules(trace)]).toEqual([
    rule,
    tier,
    lost,
  ]);
});

test.each([
  ["tool $X", "variable", "$X", /exact line/],
  ["tool > out.txt", "redirect", "out.txt", /rule for the path/],
  ["cat /etc/hosts", "outside-read", "/etc/hosts", /rule for the path/],
  ["tool &", "background", "&", /No allow rule/],
  ["touch .git/config", "protected", "/home/dev/project/.git/config", /No allow rule/],
  ["rm -rf ~", "critical", "~", /No allow rule/],
  ["ls\npwd", "not-plain", "a line break", /An allow rule can/],
  ["make", "no-rule", "make", /An allow rule can/],
])("%j prompts for its real cause, and says what could help", (command, cause, detail, remedy) => {
  const trace = traceOf(command, { allow: ["Bash(tool *)"] });
  expect([trace.outcome.cause.id, trace.outcome.detail]).toEqual([cause, detail]);
  expect(plainText(explainRemedy(trace) ?? [])).toMatch(remedy);
});

test("a suspended allow is shown as matching but not in force", () => {
  const trace = traceOf("python3 a.py", { allow: ["Bash(python3 *)"] }, { mode: "auto" });
  expect(trace.outcome.decision).toBe("classifier");
  expect(lostMatches(trace).map((match) => plainText(explainLoss(trace, match)))).toEqual([
    "It is not in force: auto mode suspends it as too broad.",
  ]);
});

test.each([
  ["git -C dir add .", "Bash(git add:*)", "It matches up to `git`, then needs `add`, but finds `-C`."],
  [
    "npm run test:unit",
    "Bash(npm run test:*)",
    "It matches up to `npm run`, then needs `test`, but finds `test:unit`.",
  ],
  [
    "npm test --watch",
    "Bash(npm test)",
    "It matches up to `npm test`, and is exact, so nothing may follow, but finds `--watch`.",
  ],
  [
    "DEBUG=1 npm test",
    "Bash(npm test)",
    "It would match without `DEBUG=1` in front, which allow rules do not look past.",
  ],
])("%s nearly matches %s", (command, rule, explanation) => {
  const policy = compiled({ allow: [rule, "Bash(git stash *)", "Bash(make *)"] });
  const misses = nearMisses(policy, decideClaude(policy, bashCall(command)));
  expect(misses.map((miss) => [miss.rule.text, plainText(miss.explanation)])).toEqual([[rule, explanation]]);
});

test("a half-typed command gets a verdict and a note", () => {
  const trace = traceOf('git commit -m "half', {});
  expect([trace.outcome.decision, trace.notes.map(({ kind }) => kind)]).toEqual(["ask", ["incomplete"]]);
});

test("an indented heredoc marker is named as the fault, and no rule helps", () => {
  const trace = traceOf(`git commit -m "$(cat <<'EOF'\n  Fix it\n  EOF\n  )"`, { allow: ["Bash"] });
  expect([trace.outcome.decision, trace.outcome.cause.remedy]).toEqual(["ask", "none"]);
  expect(trace.notes[0].text).toContain("its marker stands alone on a line, with no indent");
});

test("a trace is plain data", () => {
  const trace = traceOf("cd src && gh api a -f b > out; echo $(date)", GH);
  expect(JSON.parse(JSON.stringify(trace))).toEqual(trace);
});
