import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { afterAll, describe, expect, test } from "vitest";
import { tokensOf } from "@/components/docs/pages";
import { CAUSES as codex } from "@/lib/engines/codex/causes";
import { CAUSES as gemini } from "@/lib/engines/gemini/causes";
import { CAUSES as harness } from "@/lib/engines/harness/causes";
import { CAUSES as opencode } from "@/lib/engines/opencode/causes";
import { installWhyask } from "../support/terminal";
import { judgeExample } from "./examples";

const whyask = await installWhyask();
afterAll(whyask.remove);

/** Each third-level heading of a page, with the code block under it. */
function sectionsOf(file: string) {
  const sections: { heading: string; example?: string }[] = [];
  for (const token of tokensOf(file)) {
    if (token.type === "heading" && token.depth === 3) sections.push({ heading: token.text });
    if (token.type === "code" && sections.length > 0) sections.at(-1)!.example = token.text;
  }
  return sections;
}

/** The members of a union of strings that some file of lib/ exports as a type. */
function membersOf(type: string) {
  const file = readdirSync("lib", { recursive: true, encoding: "utf8" })
    .map((name) => join("lib", name))
    .find((path) => path.endsWith(".ts") && readFileSync(path, "utf8").includes(`export type ${type} =`))!;
  const program = ts.createProgram([file], { noResolve: true, types: [], lib: ["lib.es5.d.ts"] });
  const checker = program.getTypeChecker();
  const exported = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
  const union = checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(type, exported)!);
  return (union as ts.UnionType).types.map((member) => (member as ts.StringLiteralType).value);
}

const causes = sectionsOf("reference/causes.md");
const findings = sectionsOf("reference/findings.md");
const results = sectionsOf("reference/reports.md");
const headingsOf = (sections: typeof causes) => sections.map(({ heading }) => heading).sort();

describe("causes", () => {
  test("each has one section, and no section is left over", () => {
    const claude = new Set(["rule", "exception", ...membersOf("CauseId")]);
    const others = Object.entries({ harness, codex, gemini, opencode }).flatMap(([engine, table]) =>
      Object.values<{ id: string }>(table).map(({ id }) => `${engine}: ${id}`),
    );
    expect(headingsOf(causes)).toEqual([...[...claude].map((id) => `claude: ${id}`), ...others].sort());
  });

  test.each(causes)(
    "$heading: its example has that cause, and the verdicts stated",
    async ({ heading, example }) => {
      const [engine, id] = heading.split(": ");
      const judged = await judgeExample(engine, example!);
      expect(judged[0].outcome.cause.id).toBe(id);
      for (const { text, stated, outcome } of judged) expect(outcome.decision, text).toBe(stated);
    },
  );
});

describe("findings", () => {
  test("each has one section, and no section is left over", () => {
    expect(headingsOf(findings)).toEqual(membersOf("FindingCode").sort());
  });

  // Its example would take thousands of rules.
  test.each(findings.filter(({ heading }) => heading !== "cut-short"))(
    "$heading: lint reports it for its example",
    ({ heading, example = "" }) => {
      const { cwd, run } = whyask.openTerminal();
      writeFileSync(join(cwd, "example.json"), example);
      const flag = example.includes('"whyask"') ? "--policy" : "--project";
      expect(JSON.parse(run(`whyask lint --json ${flag} example.json`).stdout).findings).toContainEqual(
        expect.objectContaining({ code: heading }),
      );
    },
  );
});

describe("whyask explain", () => {
  const explain = (id: string) => whyask.openTerminal().run(`whyask explain ${id}`);
  const headingsIn = (output: string) => output.match(/^(claude|harness): \S+$/gm);

  test("prints one section as plain text", () => {
    const { code, stdout } = explain("no-terminal");
    expect([code, headingsIn(stdout)]).toEqual([0, ["claude: no-terminal"]]);
    expect(stdout).toContain("\n  Denied:  ls # see what is here\n");
    expect(stdout).toContain("What to do: fix the cause behind it: critical, left-open or not-plain.");
  });

  test("shows both engines' causes of one name, unless the engine is given", () => {
    expect(headingsIn(explain("variable").stdout)).toEqual(["claude: variable", "harness: variable"]);
    expect(headingsIn(explain("harness-variable").stdout)).toEqual(["harness: variable"]);
  });

  test("ends a finding's section at the next heading", () => {
    expect(explain("leftover").stdout).toMatch(/^leftover\n[^]*Bash\(done\)[^]*remove it\.\n$/);
  });

  test("lists every id when given none, and as an error when given a wrong one", () => {
    const { code, stdout } = explain("");
    const ids = [...causes, ...findings, ...results].map(({ heading }) => heading.split(": ").at(-1));
    expect([code, stdout.split(/\s+/)]).toEqual([0, expect.arrayContaining(ids)]);
    expect(explain("shadowd")).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(stdout) });
  });
});
