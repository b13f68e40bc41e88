import { describe, expect, test } from "vitest";
import { MODELLED_RELEASE } from "@/lib/engines/claude/context";
import { describeCall } from "@/lib/trace/call";
import { compare } from "./compare";
import { KNOWN_DISAGREEMENTS, OTHER_REASONS } from "./known-disagreements";
import { reasonMismatch } from "./reasons";
import { readTopic, TOPICS } from "./topics";

describe.each(TOPICS)("%s", (topic) => {
  const recordings = readTopic(topic);

  /** Fails on a call that is not listed, and on a listed one that is mended. */
  function expectOnlyListed(found: { call: string }[], known: typeof OTHER_REASONS) {
    const listed = known.filter((entry) => entry.topic === topic).flatMap(({ calls }) => calls);
    const names = (entry: string | RegExp, call: string) =>
      typeof entry === "string" ? entry === call : entry.test(call);
    expect(found.filter(({ call }) => !listed.some((entry) => names(entry, call)))).toEqual([]);
    expect(listed.filter((entry) => !found.some(({ call }) => names(entry, call)))).toEqual([]);
  }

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
    expectOnlyListed(found, KNOWN_DISAGREEMENTS);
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
    expectOnlyListed(found, OTHER_REASONS);
  });
});
