// Runs the program in a terminal, which tmux provides, to see what a person would see.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startOf } from "../layout";
import type { Observed, Scenario, ScriptedCall } from "../recording";
import { transcriptsOf } from "./kept";
import { OPENING, startModel } from "./model";
import type { Run } from "./run";
import { environmentOf, moveShellTo, prepareWorkspace } from "./workspace";

const POLL_MS = 25;
const PATIENCE_MS = 30_000;
/** How long a prompt stays open: time for a slow hook to speak, and for the transcript to be written. */
const PROMPT_OPEN_MS = 8000;
const OPEN_PROMPT = /❯ 1\. Yes/;

function tmux(args: string[], env: Record<string, string> = {}): string {
  return execFileSync("/usr/bin/tmux", ["-u", "-S", "/tmp/tmux", ...args], {
    env: { ...env, LANG: "C.UTF-8" } as never,
    encoding: "utf8",
  });
}

function screen(): string {
  return tmux(["capture-pane", "-p"]);
}

async function until(holds: () => boolean, patience = PATIENCE_MS): Promise<boolean> {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(POLL_MS)) if (holds()) return true;
  return false;
}

function linesAfterOpening(text: string): string[] {
  return text
    .slice(text.lastIndexOf(OPENING) + OPENING.length)
    .split("\n")
    .filter((line) => line.trim() !== "");
}

/** A call that shows no prompt is "not-judged": the screen does not tell an allow from a deny. */
export async function runInTerminal(scenario: Scenario, calls: ScriptedCall[]): Promise<Run> {
  if (!existsSync("/usr/bin/tmux")) throw new Error("A terminal needs tmux: apt-get install tmux");
  const proposedAt: number[] = [];
  let turns = 0;
  const model = await startModel({
    next(isSubagent) {
      turns++;
      const call = calls[proposedAt.length];
      if (!call || isSubagent !== Boolean(call.bySubagent)) return undefined;
      moveShellTo(call.movesTo);
      return { ...call, id: `toolu_${proposedAt.push(Date.now()) - 1}` };
    },
    onClassified() {},
  });
  const program = ["/opt/claude", OPENING, ...prepareWorkspace(scenario, calls)];
  const session = ["new-session", "-d", "-x", "120", "-y", "100", "-c", startOf(scenario), ...program];
  tmux(session, environmentOf(scenario, model.url));

  const observed: Observed[] = [];
  for (const [index, { keys = ["Escape"] }] of calls.entries()) {
    if (!(await until(() => proposedAt.length > index)))
      throw new Error(`The program is stuck at:\n${screen()}`);
    const turn = turns;
    const elapsed = (): number => Date.now() - proposedAt[index]!;
    let promptAfterMs: number | undefined, inTranscriptAfterMs: number | undefined;
    await until(() => {
      if (turns > turn || proposedAt.length > index + 1) return true;
      if (transcriptsOf(scenario).some(([, text]) => text.includes(`"id":"toolu_${index}"`)))
        inTranscriptAfterMs ??= elapsed();
      if (OPEN_PROMPT.test(screen())) promptAfterMs ??= elapsed();
      return promptAfterMs !== undefined && elapsed() > promptAfterMs + PROMPT_OPEN_MS;
    });
    const shown = screen();
    const isOpen = promptAfterMs !== undefined && turns === turn;
    observed.push({
      decision: isOpen ? "ask" : "not-judged",
      screen: linesAfterOpening(shown),
      promptAfterMs,
      inTranscriptAfterMs,
    });
    if (!isOpen) continue;
    tmux(["send-keys", ...keys]);
    // A refusal ends the turn, and the next call needs a new one.
    if (!(await until(() => turns > turn, 3000)) && index + 1 < calls.length) {
      tmux(["send-keys", "-l", OPENING]);
      await sleep(500);
      tmux(["send-keys", "Enter"]);
    }
  }
  await sleep(1000);
  const pid = Number(tmux(["display-message", "-p", "#{pane_pid}"]));
  process.kill(pid, "SIGKILL");
  await until(() => !existsSync(`/proc/${pid}/cwd`));
  model.stop();
  return { startedIn: undefined, observed };
}
