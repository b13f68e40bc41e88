import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { RULE_FILE_ENGINES } from "@/lib/engines/rule-files";
import { parseLines } from "@/lib/engines/claude/node/recorder/recording";
import { compareAgent, policyOf, type AgentRecording } from "./agent-recordings";

/** The programs' own words for a file that they do not load. */
const NOT_LOADED = /rules not applied|Schema validation failed|TOML parsing failed|Config\w+Error/;

describe.each(RULE_FILE_ENGINES)("$name", (engine) => {
  const recordings = parseLines<AgentRecording>(
    readFileSync(`tests/conformance/agents/${engine.id}.jsonl`, "utf8"),
  );

  test("was recorded from the modelled release", () => {
    expect(new Set(recordings.map(({ version }) => version))).toEqual(new Set([engine.release]));
  });

  test("agrees on every call, and on whether it runs in the sandbox", async () => {
    const results = (await Promise.all(recordings.map(compareAgent))).flat();
    expect(results.length).toBeGreaterThan(150);
    expect(results.filter(({ agrees }) => !agrees).map(({ call, observed }) => [call, observed])).toEqual([]);
  });

  test("says that a file does not load exactly when the program does", async () => {
    for (const recording of recordings) {
      const notes = engine.notes!((await policyOf(recording)) as never);
      const says = notes.some(({ text }) => / (drops|refuses) /.test(text));
      expect(says, recording.name).toBe(NOT_LOADED.test(recording.warnings ?? ""));
    }
  });
});
