import { expect, test } from "vitest";
import { subjectOf } from "@/lib/trace/call";
import { decidingRule } from "@/lib/trace/explain";
import type { Trace } from "@/lib/trace/trace";
import { compare } from "../conformance/compare";
import { readTopic } from "../conformance/topics";
import { readFrozenTraces } from "./frozen-traces";

const frozen = readFrozenTraces();
/** The release had the right verdict for these, but missed that a rule for git sees past xargs. */
const SEEN_WRONGLY = ["cd src && xargs git status"];

/** What a trace has to keep. Its wording, its steps and the verdicts of its parts may get better. */
function essenceOf(trace: Trace) {
  const rule = decidingRule(trace);
  return {
    call: trace.call,
    mode: trace.mode,
    decision: trace.outcome.decision,
    stoppingRule: rule?.list === "allow" ? undefined : rule,
    parts: trace.parts.map(({ range, operator, depth, seenAs }) => ({ range, operator, depth, seenAs })),
  };
}

test.each([...new Set(frozen.map(({ topic }) => topic))])(
  "the verdicts on %s are those of the release",
  (topic) => {
    const recordings = readTopic(topic);
    for (const { line, traces } of frozen.filter((scenario) => scenario.topic === topic))
      for (const [index, { trace, observed }] of compare(recordings[line]).entries()) {
        const isCorrected =
          (traces[index].outcome.decision !== observed.decision ||
            SEEN_WRONGLY.includes(subjectOf(trace.call))) &&
          trace.outcome.decision === observed.decision;
        // A whole-tool allow needs no word on symbolic links.
        if (!isCorrected && decidingRule(trace)?.tier !== "tool")
          expect(trace.notes).toEqual(expect.arrayContaining([...traces[index].notes]));
        if (!isCorrected) expect(essenceOf(trace)).toEqual(essenceOf(traces[index]));
      }
  },
);
