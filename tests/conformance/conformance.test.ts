import { describe, expect, test } from "vitest";
import { MODELLED_RELEASE } from "@/lib/engines/claude/context";
import { describeCall } from "@/lib/trace/call";
import { compare } from "./compare";
import { KNOWN_DISAGREEMENTS, OTHER_REASONS } from "./known-disagreements";
import { reasonMismatch } from "./reasons";
import { readTopic, TOPICS } from "./topics";

describe.each(TOPICS)("%s", (topic) => {
  const recordings = readTopic(topic);

  test("was recorded from the modelled release", () => {
    expect(new Set(recordings.map(({ version }) => version))).toEqual(new Set([MODELLED_RELEASE]));
  });

  test("agrees with Claude Code on every call but the listed ones", () => {
    const found = recordings.flatMap((recording, line) =>
      compare(recording)
        .filter(({ agrees }) => !agrees)
        .map(({ call, observed, trace }) => ({
          call: describeCall(call),
          where: `line ${line + 1}: recorded ${observed.decision}, and we say ${trace.outcome.decision}`,
        })),
    );
    const listed = KNOWN_DISAGREEMENTS.filter((known) => known.topic === topic).flatMap(({ calls }) => calls);
    expect(found.filter(({ call }) => !listed.includes(call))).toEqual([]);
    expect(listed.filter((call) => !found.some((each) => each.call === call))).toEqual([]);
  });

  test("gives the recorded kind of reason and ask rule, for every call but the listed ones", () => {
    const found = recordings
      .flatMap(compare)
      .filter(({ agrees }) => agrees)
      .map(({ call, observed, trace }) => ({
        call: describeCall(call),
        why: reasonMismatch(observed, trace),
      }))
      .filter(({ why }) => why !== undefined);
    const listed = OTHER_REASONS.filter((known) => known.topic === topic).flatMap(({ calls }) => calls);
    expect(found.filter(({ call }) => !listed.includes(call))).toEqual([]);
    expect(listed.filter((call) => !found.some((each) => each.call === call))).toEqual([]);
  });
});
