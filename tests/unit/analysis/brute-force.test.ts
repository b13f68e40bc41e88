import fc from "fast-check";
import { expect, it } from "vitest";
import { cleanUpEdits } from "@/lib/analysis/findings/finding";
import { loadAnalysis } from "@/lib/engines/analysers";
import { deciderFor } from "@/lib/engines/load";
import { applyEdits } from "@/lib/engines/writers";
import { bashCall } from "@/lib/trace/call";
import { isLooser } from "@/lib/trace/decision";
import { decidingRule } from "@/lib/trace/explain";
import { plainText } from "@/lib/trace/sentence";
import { decisionOf, policyOf } from "./policies";

const { comparePolicies, findingsOf, fixesFor } = await loadAnalysis();

const SEEDED = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 120) };

// `t` and `u` are unknown programs, `ls` is read-only, `python` is suspended in auto mode, and no rule names `c`.
const WORDS = ["a", "b", "ab", "c"];
const ARGUMENTS = [
  "",
  ...WORDS.flatMap((one) => [` ${one}`, ...WORDS.map((two) => ` ${one} ${two}`)]),
  " a b a",
  " a c b",
  " b c a",
];
const SIMPLE = ["t", "u", "ls", "python", "tb"].flatMap((program) => ARGUMENTS.map((rest) => program + rest));
const SHORT = SIMPLE.filter((command) => /^(t|ls)( [ab])?( b)?$/.test(command));
const RESPELT = SHORT.flatMap((command) => [
  ...["sudo", "timeout 5", "xargs", "A=1", "CI=1"].map((front) => `${front} ${command}`),
  ...["> /dev/null", "> a", "# b", "$X", "&", "'a'"].map((back) => `${command} ${back}`),
  `./${command}`,
  `(${command})`,
]);
const COMPOUND = SHORT.flatMap((command) =>
  ["u a", "ls b", "t b"].flatMap((next) => [" && ", " | ", "\n"].map((joint) => command + joint + next)),
);
const ALL = [...SIMPLE, ...RESPELT, ...COMPOUND];

/** All but what the proof says it leaves out. */
function coveredBy(scope) {
  if (scope.includes("runs on from one command")) return [...SIMPLE, ...RESPELT];
  return scope.includes("line break") ? ALL.filter((command) => !command.includes("\n")) : ALL;
}

const pattern = fc
  .tuple(
    fc.constantFrom("t", "t", "t", "t", "t", "u", "ls", "python", "*", "t*", "sudo", "./t", "A=1 t"),
    fc.array(fc.constantFrom("a", "a", "b", "b", "*", "a*", "*b"), { maxLength: 2 }),
    fc.constantFrom("", "", " *", " *", ":*"),
  )
  .map(([program, words, end]) => `Bash(${[program, ...words].join(" ")}${end})`);
const rule = fc.oneof(
  { weight: 20, arbitrary: pattern },
  { weight: 1, arbitrary: fc.constant("Bash") },
  {
    weight: 1,
    arbitrary: fc.constantFrom("Bash(t a && u a)", "Bash(t * | u a)", "Bash(t a $X)", "Bash(t 'a')"),
  },
);
const entry = fc.tuple(fc.constantFrom("allow", "allow", "allow", "ask", "ask", "deny"), rule);
const entries = fc.array(entry, { maxLength: 5 });
const mode = fc.constantFrom(
  "default",
  "default",
  "default",
  "auto",
  "dontAsk",
  "acceptEdits",
  "bypassPermissions",
);

function build(listed, mode, except) {
  const rulesOf = (wanted) => listed.filter(([list]) => list === wanted).map(([, text]) => text);
  const [ask] = rulesOf("ask");
  const exceptions = ask && except ? [{ ask, except }] : [];
  return policyOf(
    { allow: rulesOf("allow"), ask: rulesOf("ask"), deny: rulesOf("deny") },
    { context: { mode }, exceptions },
  );
}

const exception = fc.option(pattern, { freq: 2 });

it("a comparison never claims a false proof, and the engine confirms each example", () => {
  let proofs = 0;
  const edit = fc.array(entry, { maxLength: 1 });
  const property = fc.property(
    entries,
    edit,
    edit,
    mode,
    exception,
    fc.boolean(),
    (kept, gone, added, mode, except, hadIt) => {
      const before = build([...kept, ...gone], mode, hadIt && except);
      const after = build([...added, ...kept], mode, except);
      const { looser, stricter, proved, scope } = comparePolicies(before, after);
      for (const shift of [...looser, ...stricter])
        expect([decisionOf(before, shift.call), decisionOf(after, shift.call)]).toEqual([
          shift.before,
          shift.after,
        ]);
      expect(looser.filter((shift) => !isLooser(shift.after, shift.before))).toEqual([]);
      expect(stricter.filter((shift) => !isLooser(shift.before, shift.after))).toEqual([]);
      if (!proved || looser.length > 0) return;
      proofs++;
      const covered = coveredBy(plainText(scope));
      expect(
        covered.filter((command) => isLooser(decisionOf(after, command), decisionOf(before, command))),
      ).toEqual([]);
    },
  );
  fc.assert(property, SEEDED);
  expect(proofs).toBeGreaterThan(SEEDED.numRuns / 3);
});

it("a shadowed allow never wins, and each example is decided as the finding says", () => {
  let shadowed = 0;
  const property = fc.property(entries, entries, mode, exception, (some, more, mode, except) => {
    const policy = build([...some, ...more], mode, except);
    for (const { code, rule, example } of findingsOf(policy).flatMap(({ findings }) => findings)) {
      const judge = { ...policy, context: { ...policy.context, mode: example?.mode ?? mode } };
      if (example) expect(decisionOf(judge, example.call)).toBe(example.decision);
      if (code !== "shadowed") continue;
      shadowed++;
      const wins = ALL.map((command) => deciderFor(policy)(bashCall(command))).filter(
        (trace) =>
          trace.outcome.decision === "allow" &&
          decidingRule(trace)?.list === "allow" &&
          decidingRule(trace).text === rule.text,
      );
      expect(wins.map(({ call }) => call.input.command)).toEqual([]);
    }
  });
  fc.assert(property, SEEDED);
  expect(shadowed).toBeGreaterThan(SEEDED.numRuns / 20);
});

it("cleaning up changes no decision, in any mode", () => {
  let removed = 0;
  const property = fc.property(entries, entries, mode, exception, (some, more, otherMode, except) => {
    const edits = cleanUpEdits(findingsOf(build([...some, ...more], "default", except)));
    const before = build([...some, ...more], otherMode, except);
    const after = applyEdits(before, edits);
    removed += edits.length;
    expect(
      edits.length === 0
        ? []
        : ALL.filter((command) => decisionOf(before, command) !== decisionOf(after, command)),
    ).toEqual([]);
  });
  fc.assert(property, SEEDED);
  expect(removed).toBeGreaterThan(SEEDED.numRuns / 5);
});

it("every fix reaches its goal, says when it weakens a deny, and else there is a reason", () => {
  const property = fc.property(
    entries,
    mode,
    fc.constantFrom(...ALL),
    fc.constantFrom("allow", "ask", "deny"),
    (listed, mode, command, goal) => {
      const policy = build(listed, mode);
      const trace = deciderFor(policy)(bashCall(command));
      fc.pre(trace.outcome.decision !== goal);
      const { fixes, whyNone } = fixesFor(policy, bashCall(command), goal);
      expect(fixes.length > 0 || whyNone !== undefined).toBe(true);
      for (const { edits, caution = [] } of fixes) {
        expect(decisionOf(applyEdits(policy, edits), command)).toBe(goal);
        if (decidingRule(trace)?.list === "deny") expect(plainText(caution)).toContain("weakens a deny");
      }
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 2 });
});
