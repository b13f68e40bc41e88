import type { GuaranteeResult } from "../analysis/guarantees/audit";
import { deciderFor } from "../engines/load";
import { engineOf } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { runTests, type TestResult } from "../policy/run-tests";
import { describeCall } from "../trace/call";
import { explainTrace } from "../trace/explain";
import { InputError } from "../trace/input-error";
import { count } from "../trace/sentence";
import { KEPT_FILE } from "../workspace/kept";
import { readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { resultLines, resultToJson } from "./guarantees";
import { oneLine, paint, paintDecision, paintSentence, print, printJson, printWarning } from "./output";
import { namesAnyFile, policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";
import { verdictOf } from "./verdict";

export const help = `Run a policy's tests and check its guarantees. It exits 1 if a test fails or a guarantee does not hold.

Usage: whyask test [--policy FILE] [SETTINGS] [--json]

With no file named, it runs those kept in ${KEPT_FILE} against your real settings.
Name settings files to test those, and none of the settings inside the policy:
  whyask test --policy .claude/whyask.json --project .claude/settings.json

${SETTINGS_FLAGS_HELP}`;

function failureLines({ test, trace, error = "" }: TestResult): string[] {
  const found = trace
    ? `got ${paintDecision(trace.outcome.decision)} in ${trace.mode} mode. ${paintSentence(explainTrace(trace))}`
    : `but: ${error}`;
  return [
    `${paint("bold", "FAIL")} ${oneLine(describeCall(test.call))}`,
    ...(test.note ? [`     ${oneLine(test.note)}`] : []),
    `     Expected ${paintDecision(test.expect)}, ${found}`,
  ];
}

async function audit(policy: Policy): Promise<readonly GuaranteeResult[]> {
  const { loadAnalysis } = await import("../engines/analysers");
  return (await loadAnalysis()).audit(policy, policy.guarantees).results;
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, { ...SETTINGS_FLAGS, json: { type: "boolean" } });
  const path = namesAnyFile(values) ? required("--policy FILE", values.policy) : KEPT_FILE;
  const policy = await policyFromFlags(values);
  // A run that checks nothing must not pass for a green one.
  const { guarantees = [] } = policy;
  if (policy.tests.length + guarantees.length === 0)
    throw new InputError(`${path} has no tests.${values.policy ? "" : " Give another with --policy FILE."}`);
  for (const { text } of engineOf(policy).notes?.(policy) ?? []) printWarning(text);
  const results = runTests(policy.tests, deciderFor(policy));
  const failures = results.filter(({ passed }) => !passed);
  const [passed, failed] = [results.length - failures.length, failures.length];
  const audited = guarantees.length > 0 ? await audit(policy) : [];
  const held = audited.filter(({ status }) => status === "holds").length;
  if (values.json) {
    const tests = results.map(({ test, trace, ...result }) => ({
      ...test,
      ...result,
      ...(trace && verdictOf(trace)),
    }));
    await printJson({
      passed,
      failed,
      tests,
      ...(audited.length > 0 && { guarantees: audited.map(resultToJson) }),
    });
  } else
    await print(
      [
        ...failures.flatMap(failureLines),
        ...audited.filter(({ status }) => status !== "holds").flatMap(resultLines),
        `${count(results.length, "test")}: ${passed} passed, ${failed} failed`,
        ...(audited.length > 0
          ? [`${count(audited.length, "guarantee")}: ${held} held, ${audited.length - held} did not`]
          : []),
      ].join("\n"),
    );
  return failed > 0 || held < audited.length ? EXIT.failed : EXIT.ok;
}
