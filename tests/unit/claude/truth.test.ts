import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { claudeDecider } from "@/lib/engines/claude/read-policy";
import { describeCall, subjectOf } from "@/lib/trace/call";
import { isLooser } from "@/lib/trace/decision";
import { objectionsOf } from "@/lib/trace/objections";
import { orderOfChecks } from "@/lib/trace/order";
import { plainText } from "@/lib/trace/sentence";
import { compare } from "../../conformance/compare";
import { readTopic } from "../../conformance/topics";
import { drawAdvised } from "../../differential/advised";
import { traceOf } from "./support";

describe("of generated calls", () => {
  const all = [...drawAdvised(358, 3000)];
  const stopped = all.filter(({ trace }) => trace.outcome.decision !== "allow");
  const failing = (cases: typeof all, holds: (one: (typeof all)[number]) => boolean) => {
    expect(cases.length).toBeGreaterThan(100);
    return cases
      .filter((one) => !holds(one))
      .map(({ call, scenario }) => [scenario.name, describeCall(call)]);
  };

  test("each that does not run marks a cause, and has a part that is not green", () => {
    const marksCause = ({ trace, call }: (typeof all)[number]) =>
      objectionsOf(trace)[0]?.outcome === trace.outcome &&
      objectionsOf(trace).every(
        ({ marks }) => subjectOf(call) === "" || marks.some(({ start, end }) => start < end),
      ) &&
      (trace.parts.length === 0 ||
        trace.parts.some(({ outcome }) => outcome.decision === trace.outcome.decision));
    expect(failing(stopped, marksCause)).toEqual([]);
  });

  test("no part is stricter than its line", () => {
    expect(
      failing(
        all,
        ({ trace }) => !trace.parts.some(({ outcome }) => isLooser(trace.outcome.decision, outcome.decision)),
      ),
    ).toEqual([]);
  });

  test("one step decides each part, and none with a matching rule is said not to apply", () => {
    const isTruthful = (rows: ReturnType<typeof orderOfChecks>) =>
      rows.filter(({ status }) => status === "decided").length === 1 &&
      rows.every(
        ({ status, matches }) => matches.length === 0 || !["passed", "not-reached"].includes(status),
      );
    expect(
      failing(all, ({ trace }) =>
        [undefined, ...trace.parts.keys()].every((part) => isTruthful(orderOfChecks(trace, part))),
      ),
    ).toEqual([]);
  });

  test("each runs once the rules that its advice names are written into the settings", () => {
    const advised = stopped.filter(({ advice }) => advice.add);
    expect(
      failing(advised, ({ call, advised }) => claudeDecider(advised)(call).outcome.decision === "allow"),
    ).toEqual([]);
  });

  test("none that no allow rule is said to help runs with one", () => {
    const hopeless = stopped.filter(({ advice }) =>
      /allow rule (can|cannot) help/.test(plainText(advice.remedy!)),
    );
    const staysStopped = ({ call, trace, withAllows }: (typeof all)[number]) =>
      [
        [call.tool],
        [`${call.tool}(${subjectOf(call)})`],
        ["Read(//**)", "Edit(//**)", ...trace.parts.map(({ seenAs }) => `Bash(${seenAs.split(" ")[0]} *)`)],
        ["Read(//**)", "Edit(//**)", ...trace.parts.map(({ seenAs }) => `Bash(${seenAs})`)],
      ].every((rules) => claudeDecider(withAllows(rules))(call).outcome.decision !== "allow");
    expect(failing(hopeless, staysStopped)).toEqual([]);
  });
});

// The conformance tests hold these recordings against the engine, and list each that did not run.
test("Claude Code was asked about 300 calls under the rules that were advised for them", () => {
  const decisions = readTopic("advice")
    .flatMap(compare)
    .map(({ trace }) => trace.outcome.decision);
  expect([decisions.length, new Set(decisions)]).toEqual([300, new Set(["allow"])]);
});

describe("a line runs once all that is marked is taken out", () => {
  const permissions = { allow: ["Bash(tool *)"], ask: ["Bash(deploy *)"], deny: ["Read(.env)"] };

  /** A piece of a line, and what stands in its place once it is taken out. */
  type Piece = { text: string; without?: string };
  const spoiler = (text: string, without = ""): Piece => ({ text, without });
  const ARGUMENTS = [
    " $X",
    " $(tool b)",
    " {a,b}",
    " /etc/hosts",
    " .env",
    " ~/a",
    " =====",
    ' "v$USER"',
    " a\\ b",
  ];
  const REDIRECTS = [" > out", " > .git/a", " < /etc/hosts", " > /tmp/a"];

  // A command that is marked from its first word on makes way for one that a rule allows.
  const command = fc
    .tuple(
      fc.constantFrom<Piece>(
        { text: "tool a" },
        spoiler("cat a", "tool"),
        spoiler("ls", "tool"),
        spoiler("make", "tool"),
        spoiler("deploy", "tool"),
      ),
      fc.subarray(ARGUMENTS, { maxLength: 2 }),
      fc.subarray(REDIRECTS, { maxLength: 1 }),
    )
    .map(([program, args, redirects]) => [program, ...[...args, ...redirects].map((text) => spoiler(text))]);
  const unit = fc.oneof(
    { weight: 5, arbitrary: command },
    fc.constantFrom(
      [spoiler("(ls)", "ls")],
      [spoiler("eval a", "tool")],
      [spoiler("rm -rf /", "tool")],
      [spoiler("cd src && cd ..", "ls")],
    ),
  );
  const joint = fc.constantFrom<Piece>(
    { text: " && " },
    { text: "; " },
    { text: " | " },
    spoiler("\n", "; "),
    spoiler(" & ", "; "),
    spoiler(" \\\n | ", " | "),
  );
  const ending = fc.constantFrom<Piece[]>(
    [],
    [],
    [spoiler(" <<'EOF'\na\nEOF")],
    [spoiler(" <<EOF\na\nEOF")],
    [spoiler(";")],
    [spoiler(" # a")],
  );
  const line = fc
    .tuple(unit, fc.array(fc.tuple(joint, unit), { maxLength: 3 }), ending)
    .map(([first, rest, last]) => [...first, ...rest.flatMap(([one, pieces]) => [one, ...pieces]), ...last]);

  test.each(["default", "acceptEdits", "auto", "dontAsk"] as const)("in %s mode", (mode) => {
    const stillStopped = fc.sample(line, { seed: 358, numRuns: 2000 }).flatMap((pieces) => {
      const typed = pieces.map(({ text }) => text).join("");
      const marks = objectionsOf(traceOf(typed, permissions, { mode })).flatMap(({ marks }) => marks);
      let start = 0;
      const mended = pieces.map(({ text, without = text }) => {
        const [from, to] = [start, (start += text.length)];
        return marks.some((mark) => from <= mark.start && mark.start < to) ? without : text;
      });
      const { outcome } = traceOf(mended.join(""), permissions, { mode });
      return outcome.decision === "allow"
        ? []
        : `${JSON.stringify(typed)} → ${JSON.stringify(mended.join(""))}`;
    });
    expect(stillStopped.sort((one, other) => one.length - other.length).slice(0, 12)).toEqual([]);
  });
});
