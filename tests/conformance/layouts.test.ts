import { afterAll, describe, expect, test } from "vitest";
import { MODELLED_RELEASE, type ClaudePolicy } from "@/lib/engines/claude";
import { deciderFor, loadPolicy } from "@/lib/engines/load";
import { inContext, policySchema } from "@/lib/engines/registry";
import { describeCall, subjectOf, type Call } from "@/lib/trace/call";
import type { Trace } from "@/lib/trace/trace";
import { readWorkspace } from "@/lib/workspace/find";
import type { Recording } from "@/lib/engines/claude/node/recorder/recording";
import { installWhyask } from "../support/terminal";
import { inScratch } from "./scratch-layout";
import { LAYOUT_TOPICS, readTopic } from "./topics";

const { program, remove } = await installWhyask();
afterAll(remove);

/** The program refused to start, so it judged no call. */
const didNotStart = ({ startedIn }: Recording) => startedIn === undefined;

async function tracesOf(policy: ClaudePolicy, { mode }: Recording, calls: Recording["calls"]) {
  const traces: Trace[] = [];
  let movedTo: string | undefined;
  for (const { tool, input, movesTo } of calls) {
    const here = await loadPolicy(inContext(policy, { mode, session: "headless", movedTo }));
    traces.push(deciderFor(here)({ tool, input }));
    movedTo = movesTo ?? movedTo;
  }
  return traces;
}

const verdict = (call: Call, decision: string) => `${decision}: ${describeCall(call)}`;
const recorded = (calls: Recording["calls"]) => calls.map((call) => verdict(call, call.observed.decision));
const judged = (traces: Trace[]) => traces.map(({ call, outcome }) => verdict(call, outcome.decision));

describe.each(LAYOUT_TOPICS.filter((topic) => !/unseen|hooks/.test(topic)))("%s", (topic) => {
  const recordings = readTopic(topic);

  test("was recorded from the modelled release", () => {
    expect(new Set(recordings.map(({ version }) => version))).toEqual(new Set([MODELLED_RELEASE]));
  });

  test.each(recordings.filter((one) => !didNotStart(one)))("$name", async (recording) => {
    const { place, calls, run } = inScratch(recording);
    const { policy } = await readWorkspace(place);
    const traces = await tracesOf(policy, recording, calls);
    expect(judged(traces)).toEqual(recorded(calls));
    expect(traces[0]!.mode).toBe(recording.startedIn);

    // A browser gets the policy as JSON, and has no disk. It knows the links of the project, and not those outside.
    const sent = policySchema.parse(JSON.parse(JSON.stringify(policy))) as ClaudePolicy;
    const machine = { ...sent.context.machine, isHere: false };
    const inBrowser = await tracesOf({ ...sent, context: { ...sent.context, machine } }, recording, calls);
    const isKnown = (line: string) => !/home\/dev\/(in|l)\//.test(line);
    expect(judged(inBrowser).filter(isKnown)).toEqual(recorded(calls).filter(isKnown));

    // A process for each call would take minutes, so the command line gets one that the files have a say in.
    if (calls.some(({ movesTo }) => movesTo)) return;
    const call = calls.findLast(({ observed }) => observed.decision !== "ask") ?? calls[0]!;
    const flags = ["--json", "--headless", ...(recording.mode ? ["--mode", recording.mode] : [])];
    const { stdout } = run(program, ["check", ...flags, "--tool", call.tool, subjectOf(call)]);
    expect(verdict(call, JSON.parse(stdout).decision)).toBe(verdict(call, call.observed.decision));
  });

  for (const recording of recordings.filter(didNotStart))
    test(`${recording.name}: the verdict says that a file cannot be read`, () => {
      const { stdout } = inScratch(recording).run(program, ["check", "make"]);
      expect(stdout.replace(/\s+/g, " ")).toMatch(
        /refuse to start, because of the managed settings in \S+a\.json|\.claude\.json.? cannot be read/,
      );
    });
});

describe("what we do not follow", () => {
  test.each(readTopic("layouts/unseen"))(
    "$name: it is named just where it changes a verdict",
    async (recording) => {
      const { place, calls } = inScratch(recording);
      const traces = await tracesOf((await readWorkspace(place)).policy, recording, calls);
      const isNamed = ({ notes }: Trace) => notes.some(({ text }) => /the (skill|agent|plugin) `/.test(text));
      const wrong = traces.filter(
        ({ outcome }, index) => outcome.decision !== calls[index]!.observed.decision,
      );
      expect(wrong.filter((trace) => !isNamed(trace))).toEqual([]);
      expect(traces.some(isNamed)).toBe(wrong.length > 0);
    },
  );
});
