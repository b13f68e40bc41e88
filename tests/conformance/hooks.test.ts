// Claude Code ran our bundled hooks for these recordings. Here the same hooks get the same calls in the same folders.
import { afterAll, describe, expect, test } from "vitest";
import { claudeDecider, type ClaudeContext, type Mode } from "@/lib/engines/claude";
import { describeCall } from "@/lib/trace/call";
import { readWorkspace } from "@/lib/workspace/find";
import type { Recording } from "@/lib/engines/claude/node/recorder/recording";
import { installWhyask } from "../support/terminal";
import { inScratch } from "./scratch-layout";
import { readTopic } from "./topics";

const { program, remove } = await installWhyask();
afterAll(remove);

const POLICY = ["--policy", ".claude/whyask.json"];
const recordings = readTopic("layouts/our-hooks");
const named = (start: string) => recordings.filter(({ name }) => name?.startsWith(start));

/** Each recorded call, with a way to ask the hook about it and a way to ask the engine. */
async function replay(recording: Recording) {
  const { place, calls, run } = inScratch(recording);
  const { policy } = await readWorkspace(place);
  const mode = (recording.mode ?? "default") as Mode;
  return calls.map(({ tool, input, observed }, index) => {
    const cwd = calls.slice(0, index).findLast(({ movesTo }) => movesTo)?.movesTo ?? place.cwd;
    const event = { tool_name: tool, tool_input: input, cwd, permission_mode: mode };
    return {
      name: describeCall({ tool, input }),
      observed,
      ask(hook_event_name: string, flags: string[]) {
        const { status, stdout } = run(
          program,
          ["hook", ...flags],
          JSON.stringify({ ...event, hook_event_name }),
        );
        return { status, ...(stdout && JSON.parse(stdout).hookSpecificOutput) };
      },
      predict(answers: Partial<ClaudeContext> = {}) {
        const context = { ...policy.context, mode, session: "headless", movedTo: cwd, ...answers } as const;
        return claudeDecider({ ...policy, context })({ tool, input }).outcome.decision;
      },
    };
  });
}

test.each(named("exceptions"))("$name", async (recording) => {
  for (const { name, observed, ask, predict } of await replay(recording))
    expect(predict({ permissionRequest: ask("PermissionRequest", POLICY).decision?.behavior }), name).toBe(
      observed.decision,
    );
});

test.each(named("gate"))("$name", async (recording) => {
  const flags = recording.name?.includes("unattended") ? [...POLICY, "--unattended"] : POLICY;
  for (const { name, observed, ask, predict } of await replay(recording)) {
    const { status, permissionDecision } = ask("PreToolUse", flags);
    expect(predict({ preToolUse: status === 2 ? "deny" : permissionDecision }), name).toBe(observed.decision);
  }
});

describe("the explaining hook", () => {
  const explaining = named("explain");

  test.each(explaining.filter(({ mode, terminal }) => mode && !terminal))(
    "$name: it changes no decision",
    async (recording) => {
      for (const { name, observed, predict } of await replay(recording))
        expect(predict(), name).toBe(observed.decision);
    },
  );

  test("where it wrongly expects a prompt, the call still runs or is denied", async () => {
    const calls = await replay(named("explain: mistaken")[0]);
    for (const { ask } of calls) expect(ask("PreToolUse", ["--explain"])).toHaveProperty("updatedInput");
    expect(calls.map(({ observed }) => observed.decision)).toEqual(["allow", "deny"]);
  });

  test("the prompt shows its reason, and keeps its offer not to ask again", async () => {
    const calls = await replay(explaining.find(({ terminal }) => terminal)!);
    const screens = calls.map(({ observed }) => observed.screen!.join(" ").replace(/[\s│]+/g, " "));
    calls.forEach(({ ask }, index) =>
      expect(screens[index]).toContain(ask("PreToolUse", ["--explain"]).updatedInput.description),
    );
    expect(screens[1]).toContain("don’t ask again");
  });

  test("nothing else that a hook prints is shown at a prompt, unless the hook asks", () => {
    const shown = readTopic("layouts/what-hooks-show").filter(({ calls: [{ observed }] }) => {
      expect(observed.decision).toBe("ask");
      return observed.screen!.some((line) => line.includes("The reason."));
    });
    expect(shown.map(({ name }) => name)).toEqual(["a hook that asks", "a rewritten description"]);
  });
});
