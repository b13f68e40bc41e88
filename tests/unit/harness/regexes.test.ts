// Plain regexes skip RE2, which is slow to start. They must be accepted and matched just as RE2 would.
import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { compileHarness, DEFAULT_HARNESS } from "@/lib/engines/harness";
import { readPlainRegex } from "@/lib/engines/harness/plain-regex";
import { searchFor } from "@/lib/engines/harness/regex-search";
import { bashCall } from "@/lib/trace/call";

const RUNS = { numRuns: Number(process.env.RUNS ?? 20_000), seed: Number(process.env.SEED ?? 14) };

const joined = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(""));
const regexes = joined(
  [
    ..."aab -_:.^$|()*+?[]{}\\",
    "ab",
    "(?:",
    "(?i)",
    "[ab]",
    "[^a]",
    "[a-z-]",
    "[\\s-]",
    "[:a:]",
    "{2}",
  ].concat([..."bBsSwdD.-\\[]*/_zQ1"].map((letter) => `\\${letter}`)),
  7,
);
const texts = fc.array(joined([..."aabbA -_.:*/\\[]1\n\v\u00a0é"], 8), { minLength: 4, maxLength: 4 });

test("a plain regex is valid, and its first match is RE2's", () => {
  let plainOnes = 0;
  fc.assert(
    fc.property(regexes, texts, (regex, some) => {
      const plain = readPlainRegex(regex);
      if (!plain) return;
      plainOnes++;
      const [linear, search] = [RE2JS.compile(regex), searchFor(regex, plain)];
      for (const text of some) {
        const matcher = linear.matcher(text);
        expect(search(text)).toEqual(
          matcher.find() ? { start: matcher.start(), end: matcher.end() } : undefined,
        );
      }
    }),
    RUNS,
  );
  expect(plainOnes).toBeGreaterThan(RUNS.numRuns / 10);
});

test.each(["(a+)+$", "(a|a)*$", `${"a*".repeat(30)}$`, `${"(a|a)".repeat(40)}$`])(
  "%s, which would backtrack for ever, still ends",
  (regex) => {
    const decide = compileHarness(
      { ...DEFAULT_HARNESS, dangerousPatterns: [`x ${regex}`] },
      { home: "/h", cwd: "/h/p" },
    );
    expect(decide(bashCall(`x ${"a".repeat(60)}!`)).outcome.decision).toBe("ask");
  },
);
