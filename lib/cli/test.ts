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
import { remarkOfFailure } from "./failed-test";
import { locateResult, remarkOfResult, resultLines, placedResultToJson } from "./guarantees";
import { locatedPolicy, SHARED_FLAG, SHARED_HELP } from "./located-policy";
import { oneLine, paint, paintDecision, paintSentence, printWarning } from "./output";
import { FORMAT_FLAGS, FORMAT_HELP, printerFor } from "./results/printer";
import { describeLocation } from "./results/report";
import { namesAnyFile, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";
import { verdictOf } from "./verdict";

export const help = `Run a policy's tests and check its guarantees. It exits 1 if a test fails or a guarantee does not hold.

Usage: whyask test [--policy FILE] [SETTINGS] [--format FORMAT]

${FORMAT_HELP}
  --json           print {"passed", "failed", "tests": […], "guarantees": […]}
${SHARED_HELP}
  --if-any         exit 0 when there is no test and no guarantee

With no file named, it runs those kept in ${KEPT_FILE} against your real settings.
Name settings files to test those, and none of the settings inside the policy:
  whyask test --policy .claude/whyask.json --project .claude/settings.json

${SETTINGS_FLAGS_HELP}`;

function failureLines({ test, trace, error = "" }: TestResult, place: string): string[] {
  const found = trace
    ? `got ${paintDecision(trace.outcome.decision)} in ${trace.mode} mode. ${paintSentence(explainTrace(trace))}`
    : `but: ${error}`;
  return [
    `${paint("bold", "FAIL")} ${oneLine(describeCall(test.call))}`,
    ...(test.note ? [`     ${oneLine(test.note)}`] : []),
    `     Expected ${paintDecision(test.expect)}, ${found}`,
    `     ${paint("dim", `At ${oneLine(place)}`)}`,
  ];
}

async function audit(policy: Policy): Promise<readonly GuaranteeResult[]> {
  const { loadAnalysis } = await import("../engines/analysers");
  return (await loadAnalysis()).audit(policy, policy.guarantees).results;
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    ...SETTINGS_FLAGS,
    ...FORMAT_FLAGS,
    ...SHARED_FLAG,
    "if-any": { type: "boolean" },
  });
  const printer = printerFor(values);
  const path = namesAnyFile(values) && !values.shared ? required("--policy FILE", values.policy) : KEPT_FILE;
  const { policy, locator } = await locatedPolicy(values);
  // A run that checks nothing must not pass for a green one.
  const { guarantees = [] } = policy;
  if (policy.tests.length + guarantees.length === 0 && !values["if-any"])
    throw new InputError(`${path} has no tests.${values.policy ? "" : " Give another with --policy FILE."}`);
  for (const { text } of engineOf(policy).notes?.(policy) ?? []) printWarning(text);
  const results = runTests(policy.tests, deciderFor(policy)).map((result, item) => ({
    ...result,
    at: locator.inPolicyFile({ keys: ["tests"], item }),
  }));
  const failures = results.filter(({ passed }) => !passed);
  const [passed, failed] = [results.length - failures.length, failures.length];
  const audited = guarantees.length > 0 ? await audit(policy) : [];
  const unheld = audited.filter(({ status }) => status !== "holds");
  const tallies = [
    `${count(results.length, "test")}: ${passed} passed, ${failed} failed`,
    ...(audited.length > 0
      ? [
          `${count(audited.length, "guarantee")}: ${audited.length - unheld.length} held, ${unheld.length} did not`,
        ]
      : []),
  ];
  await printer.print({
    text: () =>
      [
        ...failures.flatMap((failure) =>
          failureLines(failure, describeLocation(failure.at, printer.nameFile)),
        ),
        ...unheld.flatMap((result) =>
          resultLines(result, describeLocation(locateResult(result, locator), printer.nameFile)),
        ),
        ...tallies,
      ].join("\n"),
    json: () => ({
      passed,
      failed,
      tests: results.map(({ test, trace, at, ...result }) => ({
        ...test,
        ...result,
        ...(trace && verdictOf(trace)),
        ...printer.fieldsOf(at),
      })),
      ...(audited.length > 0 && {
        guarantees: audited.map((result) => placedResultToJson(result, locator, printer)),
      }),
    }),
    report: () => ({
      command: "test",
      headline: [tallies.join(". ")],
      remarks: [
        ...failures.map((failure) => remarkOfFailure(failure, failure.at)),
        ...unheld.map((result) => remarkOfResult(result, locateResult(result, locator), "error")),
      ],
    }),
  });
  return failed + unheld.length > 0 ? EXIT.failed : EXIT.ok;
}
