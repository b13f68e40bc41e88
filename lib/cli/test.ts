import { deciderFor } from "../engines/load";
import { engineOf } from "../engines/registry";
import { runTests, type TestResult } from "../policy/run-tests";
import { describeCall } from "../trace/call";
import { explainTrace } from "../trace/explain";
import { InputError } from "../trace/input-error";
import { count } from "../trace/sentence";
import { readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { oneLine, paint, paintDecision, paintSentence, print, printJson, printWarning } from "./output";
import { policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";
import { verdictOf } from "./verdict";

export const help = `Run a policy's tests, and exit 1 if one fails.

Usage: whyask test --policy FILE [SETTINGS] [--json]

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

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, { ...SETTINGS_FLAGS, json: { type: "boolean" } });
  const path = required("--policy FILE", values.policy);
  const policy = await policyFromFlags(values);
  // A run that checks nothing must not pass for a green one.
  if (policy.tests.length === 0) throw new InputError(`${path} has no tests.`);
  for (const { text } of engineOf(policy).notes?.(policy) ?? []) printWarning(text);
  const results = runTests(policy.tests, deciderFor(policy));
  const failures = results.filter(({ passed }) => !passed);
  const [passed, failed] = [results.length - failures.length, failures.length];
  if (values.json) {
    const tests = results.map(({ test, trace, ...result }) => ({
      ...test,
      ...result,
      ...(trace && verdictOf(trace)),
    }));
    await printJson({ passed, failed, tests });
  } else
    await print(
      [
        ...failures.flatMap(failureLines),
        `${count(results.length, "test")}: ${passed} passed, ${failed} failed`,
      ].join("\n"),
    );
  return failed > 0 ? EXIT.failed : EXIT.ok;
}
