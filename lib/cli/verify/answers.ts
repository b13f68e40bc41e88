// What the program said, beside whyask or beside another release, in each output format.
import { describeCall, subjectOf, type Call } from "../../trace/call";
import { isLooser, type Decision } from "../../trace/decision";
import { count, type Sentence } from "../../trace/sentence";
import type { Trace } from "../../trace/trace";
import { verdictIn } from "../../analysis/guarantees/verdict";
import { oneLine, paint, paintDecision, paintSentence } from "../output";
import type { Locator } from "../results/locator";
import type { Answer } from "../results/printer";
import type { Location, Remark } from "../results/report";
import type { Question } from "./questions";

export interface Answered extends Question {
  readonly whyask: Decision;
  /** From each release. */
  readonly real: readonly Decision[];
  /** Where it runs now, if it runs unasked either way, but on the other side of the agent's sandbox. */
  readonly movedTo?: "inside" | "outside";
}

export interface Verification {
  /** "Claude Code". */
  readonly agent: string;
  /** One, or the earlier and the later. */
  readonly releases: readonly string[];
  readonly mode: string;
  readonly answered: readonly Answered[];
  /** Those that could not be proposed, or that a release turned down before any permission check. */
  readonly unjudged: readonly Call[];
}

/** What it was, by whyask or the earlier release, and what it is. */
function pairOf({ whyask, real }: Answered): [was: Decision, is: Decision] {
  const [is = whyask, was = whyask] = real.toReversed();
  return [was, is];
}

/** Those that got looser first. */
export function differencesIn({ answered }: Verification): Answered[] {
  const gotLooser = (one: Answered): number =>
    Number(isLooser(pairOf(one)[1], pairOf(one)[0]) || one.movedTo === "outside");
  return answered
    .filter((one) => pairOf(one)[0] !== pairOf(one)[1] || one.movedTo)
    .sort((one, other) => gotLooser(other) - gotLooser(one));
}

const sideOf = ({ movedTo }: Answered): string => (movedTo ? `, ${movedTo} the sandbox` : "");
const asBatchTakesIt = (call: Call): unknown => (call.tool === "Bash" ? subjectOf(call) : call);
const ORIGINS = {
  test: "a test",
  guarantee: "a guarantee",
  history: "your history",
  shape: "an everyday shape",
};
const MOST_UNJUDGED_SHOWN = 3;

export function verificationAnswer(
  verification: Verification,
  locator: Locator,
  decide: (call: Call) => Trace,
): Answer {
  const { agent, releases, mode, answered, unjudged } = verification;
  const differences = differencesIn(verification);
  const [release = "", earlier] = releases.toReversed();
  const other = earlier ?? "whyask";
  const calls = count(answered.length, "call");
  const headline: Sentence = [
    differences.length > 0
      ? `${agent} ${release} decides ${differences.length} of ${calls} differently from ${other}, in ${mode} mode.`
      : `${agent} ${release} decides the ${calls} that it was asked about as ${other} does, in ${mode} mode.`,
  ];
  const shown = unjudged
    .slice(0, MOST_UNJUDGED_SHOWN)
    .flatMap((call, index) => [index > 0 ? ", " : "", { code: describeCall(call) }]);
  const notes: Sentence[] = [
    ...(unjudged.length > 0
      ? [[`No verdict could be had on ${count(unjudged.length, "more call")}, such as `, ...shown, "."]]
      : []),
    ["Other calls may differ. Hooks and the other settings that start programs were left out."],
  ];
  function locationOf({ call, origin }: Answered): Location {
    const item = locator.policy.tests.findIndex((test) => test.call === call);
    const rule = origin === "test" ? undefined : verdictIn(decide(call)).rule;
    return item >= 0
      ? locator.inPolicyFile({ keys: ["tests"], item })
      : rule
        ? locator.rule(rule)
        : locator.whole();
  }
  const remarkOf = (one: Answered): Remark => ({
    id: "release-differs",
    severity: "error",
    at: locationOf(one),
    message: [
      { code: describeCall(one.call) },
      ` gets ${pairOf(one)[1]} from ${release}${sideOf(one)}, and ${pairOf(one)[0]} from ${other}.`,
    ],
  });
  const lineOf = (one: Answered): string => {
    const [was, is] = pairOf(one);
    return `  ${other}: ${paintDecision(was, 5)}  ${release}: ${paintDecision(is, 5)}  ${oneLine(describeCall(one.call))}  ${paint("dim", `(${ORIGINS[one.origin]}${sideOf(one)})`)}`;
  };
  return {
    text: () =>
      [paintSentence(headline), differences.map(lineOf).join("\n"), notes.map(paintSentence).join("\n")]
        .filter((block) => block !== "")
        .join("\n\n"),
    json: () => ({
      release,
      from: earlier,
      mode,
      calls: answered.length,
      differences: differences.map((one) => ({
        call: asBatchTakesIt(one.call),
        whyask: one.whyask,
        real: pairOf(one)[1],
        sandboxed: one.movedTo && one.movedTo === "inside",
        before: earlier && pairOf(one)[0],
      })),
      unjudged: unjudged.map(asBatchTakesIt),
    }),
    report: () => ({ command: "verify", headline, remarks: differences.map(remarkOf), notes }),
  };
}
