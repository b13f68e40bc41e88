import { describe, expect, test } from "vitest";
import { MODELLED_RELEASE } from "@/lib/engines/claude/context";
import { describeCall } from "@/lib/trace/call";
import { compare } from "./compare";
import { KNOWN_DISAGREEMENTS } from "./known-disagreements";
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
});
