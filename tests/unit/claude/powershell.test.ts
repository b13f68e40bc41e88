import { expect, test } from "vitest";
import { loadAnalysis } from "@/lib/engines/analysers";
import { DEFAULT_CONTEXT } from "@/lib/engines/claude/context";
import { ruleChoices } from "@/lib/engines/claude/suggest/rules";
import { loadAdvisor } from "@/lib/engines/load";
import { powerShellSpellingsOf } from "@/lib/policy/powershell-spellings";
import { ReplaySession } from "@/lib/replay/session";
import { explainAdvice } from "@/lib/trace/advice";
import { callOf, subjectOf, type Call } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { Random } from "../../differential/random";
import { policyWith } from "../policy/policies";
import { historyOf } from "../replay/history";
import { transcriptOf } from "../replay/transcripts";
import { traceOf } from "./support";

const analysis = await loadAnalysis();
const shell = (command: string): Call => callOf("PowerShell", command);
const rules = (...patterns: string[]): string[] => patterns.map((pattern) => `PowerShell(${pattern})`);

test("a nested command is a part of its own, and a deny reaches it", () => {
  const line = "npm test $(Remove-Item -Recurse src) | Out-Null";
  const trace = traceOf(shell(line), { allow: rules("npm test *"), deny: rules("rm *") });
  expect(
    trace.parts.map(({ range, depth, operator }) => [line.slice(range.start, range.end), depth, operator]),
  ).toEqual([
    ["npm test $(Remove-Item -Recurse src)", 0, ""],
    ["Remove-Item -Recurse src", 1, ""],
    ["Out-Null", 0, "|"],
  ]);
  expect([trace.outcome.decision, trace.decidingPart, trace.notes]).toEqual(["deny", 1, []]);
});

test("any text gets a verdict, with parts that lie inside it", () => {
  const random = new Random(1);
  const tokens = [..."(){}[]'\"`$@&|;,=<>#.-: \n", "$(", "@'\n", "<#", "rm", "if", "gci", "2>", "--%"];
  const lines = random.some(2000, 2000, () => random.some(1, 12, () => random.pick(tokens)).join(""));
  for (const line of [
    ...lines,
    "(".repeat(9000),
    '"$('.repeat(3000),
    "$a=".repeat(3000),
    "$a=return ".repeat(900),
  ]) {
    const { parts } = traceOf(shell(line), {});
    expect(
      parts.filter(({ range }) => range.start >= range.end || range.end > line.length),
      line,
    ).toEqual([]);
  }
});

test("the builder offers rules for each command, and advice names one that works", async () => {
  const place = { list: "allow", source: "project", context: DEFAULT_CONTEXT } as const;
  const groups = ruleChoices(shell("dotnet build; .\\run.ps1 -Fast"), place);
  expect(groups.map(({ choices }) => choices[0]?.rule)).toEqual(rules("dotnet *", ".\\run.ps1 *"));
  const [policy, trace] = [policyWith({}), traceOf(shell("Get-Process node | Select-Object Id"), {})];
  const advice = (await loadAdvisor(policy)).advise(policy, trace);
  expect([...explainAdvice(advice, trace), advice.remedy ?? []].map(plainText).join(" ")).toContain(
    "PowerShell(Get-Process node",
  );
});

test("spellings show what gets past a deny", () => {
  const passing = powerShellSpellingsOf("git push").filter(
    ({ command }) => traceOf(shell(command), { deny: rules("git push *") }).outcome.decision !== "deny",
  );
  expect(passing.map(({ command }) => command)).toEqual(["/usr/bin/git push", "pwsh -Command 'git push'"]);
});

test("a wildcard for scripts never fires, and does not make a script's own rule redundant", () => {
  const [wide, both] = [rules("./scripts/*"), rules("./scripts/*", "./scripts/a.ps1 *")].map((allow) =>
    policyWith({ allow }),
  );
  const codes = analysis.findingsOf(both).flatMap(({ findings }) => findings.map(({ code }) => code));
  expect(codes).toContain("never-fires");
  expect(codes).not.toContain("redundant");
  expect(analysis.comparePolicies(wide, both).looser.map(({ call }) => subjectOf(call))).toContainEqual(
    expect.stringContaining("./scripts/a.ps1"),
  );
});

test("a guarantee is broken through a PowerShell rule", () => {
  const { results } = analysis.audit(policyWith({ allow: rules("git *") }));
  expect(results.flatMap(({ examples }) => examples.map(({ rule }) => rule?.text))).toContain(
    "PowerShell(git *)",
  );
});

test("replay suggests a rule for a prompt that repeats", async () => {
  const text = transcriptOf("Get-Process", "Get-Process -Id 1", "Get-Process -Id 2").replaceAll(
    '"Bash"',
    '"PowerShell"',
  );
  const policy = policyWith({});
  const session = new ReplaySession((await historyOf({ "a.jsonl": text })).log);
  await session.report({ policy }, policy);
  expect(JSON.stringify(await session.suggestions())).toContain("PowerShell(Get-Process *)");
});
