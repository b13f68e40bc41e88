import fc from "fast-check";
import { expect, test } from "vitest";
import { changesOf } from "@/lib/engines/harness/changes/changes";
import { DEFAULT_HARNESS, HARNESS_MODES, type HarnessConfig } from "@/lib/engines/harness/config";
import { compileHarness } from "@/lib/engines/harness/decide";
import { builtInGuardian } from "@/lib/engines/harness/guardian/built-in";
import { listProblems } from "@/lib/engines/harness/lists";
import { parseShell } from "@/lib/shell/bash/parse";
import { bashCall } from "@/lib/trace/call";
import { isLooser } from "@/lib/trace/decision";
import { explainTrace } from "@/lib/trace/explain";
import { orderOfChecks } from "@/lib/trace/order";
import { plainText } from "@/lib/trace/sentence";
import { PLACE } from "./recording-gate";

function tracer(config: Partial<HarnessConfig> = {}) {
  const decide = compileHarness({ ...DEFAULT_HARNESS, allowlist: ["^pytest"], ...config }, PLACE);
  return (command: string) => decide(bashCall(command));
}

test("each part has its own verdict, and the strictest decides", () => {
  const trace = tracer()("ls && pytest -q | tee log; timeout 5 curl x");
  expect(
    trace.parts.map(({ seenAs, operator, outcome }) => [operator, seenAs, outcome.decision, outcome.check]),
  ).toEqual([
    ["", "ls", "allow", "safe"],
    ["&&", "pytest -q", "allow", "allowlist"],
    ["|", "tee log", "ask", "otherwise"],
    [";", "timeout 5 curl x", "deny", "dangerous"],
  ]);
  expect(trace.decidingPart).toBe(3);
  expect(trace.parts[3]).toMatchObject({
    lookedThrough: [{ start: 27, end: 36 }],
    marks: [{ start: 37, end: 41 }],
  });
  expect(orderOfChecks(trace).map(({ status }) => status)).toEqual([
    "passed",
    "decided",
    "not-reached",
    "not-reached",
    "not-reached",
  ]);
});

test("the sentence names the row, and what full-auto made of it", () => {
  expect(plainText(explainTrace(tracer({ mode: "full-auto" })("make; rm -f -r x")))).toBe(
    "The deny rule `\\brm\\s+-rf\\b` (dangerous patterns, row 1) matched `rm -rf`. In `full-auto` that asks instead of denying.",
  );
});

test("a safe command that does not count is shown as not in force, with the text to blame marked", () => {
  const { outcome, matches, parts } = tracer()("echo x > ~/.bashrc");
  expect(outcome).toMatchObject({ cause: { id: "redirect" }, detail: "> ~/.bashrc" });
  expect(matches).toMatchObject([{ rule: { text: "echo" }, inactive: expect.stringContaining("redirect") }]);
  expect(parts[0].marks).toEqual([{ start: 7, end: 18 }]);
});

test("each invalid entry is a problem at its own row", () => {
  const problems = listProblems({
    ...DEFAULT_HARNESS,
    dangerousPatterns: ["ok", "(", "\bcurl\b"],
    safeCommands: ["ls", "^git .*", " "],
    allowlist: ["", "a(?!b)", "(a)\\1", "x".repeat(3000)],
  });
  expect(problems.map(({ list, index, message }) => `${list} ${index} ${message}`)).toEqual(
    [
      /^dangerousPatterns 1 .*missing closing \)/,
      /^dangerousPatterns 2 .*backspace/,
      /^safeCommands 1 .*plain leading words/,
      /^safeCommands 2 .*empty/,
      /^allowlist 0 .*every command/,
      /^allowlist 1 Lookahead/,
      /^allowlist 2 Backreferences/,
      /^allowlist 3 .*limit/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

const word = fc.constantFrom(
  ..."ls cat echo git diff push pytest make rm -r -f -fr x curl cd .. env xargs bash -c eval sed -i mv cp tee find -exec {a,b} * $X ~/a --output=x A=1".split(
    " ",
  ),
  "> a",
  "2>&1",
  "$(make)",
  "$(ls)",
  "'rm -fr x'",
  '"a b"',
  "# note",
);
const part = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(" "));
const joiner = fc.constantFrom(" && ", " || ", "; ", " | ", " & ", "\n");
const piece = fc.oneof(
  part,
  part.map((text) => `(${text})`),
  part.map((text) => `if ls; then ${text}; fi`),
);
const line = fc
  .tuple(piece, fc.array(fc.tuple(joiner, piece), { maxLength: 2 }))
  .map((pieces) => pieces.flat(2).join(""));

test.each(HARNESS_MODES)(
  "in %s, appending a part to a parseable command never loosens its verdict",
  (mode) => {
    const trace = tracer({ mode });
    const seen = new Set<string>();
    fc.assert(
      fc.property(line, joiner, piece, (command, operator, added) => {
        const { errors, parts } = parseShell(command);
        fc.pre(errors.length === 0 && parts.length > 0);
        const before = trace(command).outcome.decision;
        seen.add(before);
        expect(isLooser(trace(command + operator + added).outcome.decision, before)).toBe(false);
      }),
      { seed: 4, numRuns: 3000 },
    );
    expect(seen.size).toBe({ default: 3, "auto-accept": 2, plan: 1, "full-auto": 2 }[mode]);
  },
);

test("any text gets a trace whose ranges lie inside it, a review and a list of changes", () => {
  const trace = tracer();
  const noise = fc.oneof(
    word,
    fc.constantFrom(..."'\"`$(){}[]<>|&;\\\n #=,", "<<E\n", "${", "$((", "[[ "),
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(noise, fc.constantFrom("", " ")), { maxLength: 14 }), (pieces) => {
      const command = pieces.flat().join("");
      const ranges = trace(command).parts.flatMap(({ range, marks, lookedThrough }) => [
        range,
        ...marks,
        ...lookedThrough,
      ]);
      expect(ranges.filter(({ start, end }) => start < 0 || end < start || end > command.length)).toEqual([]);
      expect(builtInGuardian(bashCall(command), PLACE).reason).toMatch(/\.$/);
      expect(changesOf(bashCall(command), PLACE).seen.filter(({ path }) => !path.startsWith("/"))).toEqual(
        [],
      );
    }),
    { seed: 4, numRuns: 5000 },
  );
});

test("any text in a list either compiles or is a problem at its row", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."ab()[]{}\\^$.*+?|<>=!-,12P:") }), (text) => {
      const config = { ...DEFAULT_HARNESS, allowlist: [text] };
      if (listProblems(config).length > 0) expect(() => tracer(config)).toThrow(/allowlist, row 1/);
      else expect(tracer(config)("ab").outcome.decision).toMatch(/allow|ask/);
    }),
    { seed: 4, numRuns: 2000 },
  );
});
