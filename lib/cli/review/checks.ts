// Tests and guarantees across a change. The base's guarantees count too, or a change could take out what would stop it.
import { dequal } from "dequal/lite";
import type { GuaranteeStatus } from "../../analysis/guarantees/audit";
import { verdictIn } from "../../analysis/guarantees/verdict";
import type { PolicyAnalysis } from "../../engines/analysers";
import { asTheyStandAndInEachMode } from "../../engines/claude";
import { deciderFor, loadPolicy } from "../../engines/load";
import { guaranteesOf } from "../../policy/guarantee-list";
import type { Policy, PolicyTest } from "../../policy/policy";
import { runTests, type TestResult } from "../../policy/run-tests";
import { describeCall } from "../../trace/call";
import type { Sentence } from "../../trace/sentence";
import { lacking } from "./lacking";
import type { Noticed, Review } from "./review";
import type { Sides, Versions } from "./sides";

const FROM_BEST: readonly GuaranteeStatus[] = ["holds", "classifier", "open"];

/** Each guarantee that is worse off in some mode. */
export async function openedGuarantees(analysis: PolicyAnalysis, sides: Sides): Promise<Review["opened"]> {
  const [old, now] = [sides.old.policy, sides.now.policy];
  const decideBefore = deciderFor(await loadPolicy(old));
  const guarantees = [...guaranteesOf(old), ...lacking(guaranteesOf(now), guaranteesOf(old))];
  const found = asTheyStandAndInEachMode(old, now)
    .flatMap((pair) => {
      const [was, is] = pair.map((policy) =>
        analysis.audit({ ...policy, programs: old.programs }, guarantees),
      );
      return (is?.results ?? []).flatMap((result, index) =>
        is && FROM_BEST.indexOf(result.status) > FROM_BEST.indexOf(was?.results[index]?.status ?? "open")
          ? { ...result, mode: is.mode }
          : [],
      );
    })
    .sort((one, other) => FROM_BEST.indexOf(other.status) - FROM_BEST.indexOf(one.status));
  return found
    .filter(
      (result, index) => found.findIndex(({ guarantee }) => guarantee.id === result.guarantee.id) === index,
    )
    .map((result) => {
      const [first] = result.examples;
      const before = first && verdictIn(decideBefore(first.call)).rule;
      // The guard that was taken out is to blame, and not the allow that it used to beat.
      const rule = before && before.list !== "allow" ? before : first?.rule;
      return { ...result, at: rule ? sides.rule(rule) : sides.firstChange() };
    });
}

/** The tests that fail now, unless they failed before as well. */
export async function brokenTests({ old, now }: Sides): Promise<Review["brokenTests"]> {
  const run = async (policy: Policy): Promise<TestResult[]> =>
    runTests(policy.tests, deciderFor(await loadPolicy(policy)));
  const failedBefore = (await run(old.policy)).flatMap(({ test, passed }) => (passed ? [] : test));
  return (await run(now.policy))
    .map((result, item) => ({ ...result, at: now.inPolicyFile({ keys: ["tests"], item }) }))
    .filter(({ test, passed }) => !passed && lacking([test], failedBefore).length > 0);
}

/** What makes the policy file ask for less than it did. */
export function weakenedChecks(sides: Sides, file: Versions): Noticed[] {
  const [old, now] = [sides.old.policy, sides.now.policy];
  const notice = (key: string, item: number | undefined, isGone: boolean, message: Sentence): Noticed => ({
    topic: "checks",
    key,
    message,
    at: sides.inFile(file, { keys: [key], item }, isGone),
  });
  const isStillTested = ({ call, expect }: PolicyTest): boolean =>
    now.tests.some((test) => dequal([test.call, test.expect], [call, expect]));
  return [
    ...old.tests.flatMap((test, item) =>
      isStillTested(test)
        ? []
        : notice("tests", item, true, [
            `The test that expects ${test.expect} for `,
            { code: describeCall(test.call) },
            " is gone.",
          ]),
    ),
    ...lacking(old.guarantees, now.guarantees).map((one) =>
      notice("guarantees", old.guarantees?.indexOf(one), true, [
        "The guarantee ",
        { code: one.id },
        now.guarantees?.some(({ id }) => id === one.id) ? " changed." : " is gone.",
      ]),
    ),
    ...lacking(now.accepted, old.accepted).map((one) =>
      notice("accepted", now.accepted?.indexOf(one), false, [
        "The finding ",
        { code: [one.code, one.rule].join(" ").trim() },
        " is now accepted: ",
        { code: one.reason },
      ]),
    ),
    ...(dequal(old.programs, now.programs)
      ? []
      : [
          notice("programs", undefined, !now.programs, ["What the policy says of its own programs changed."]),
        ]),
  ];
}
