import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Call } from "@/lib/trace/call";
import { APPROVED, callLine, jsonl, resultLine } from "../unit/replay/transcripts";
import { ONE_WORKER_THREAD } from "./terminal";

/** Stands wherever text is that must never reach the page. */
export const PRIVATE = "private-7f3a";

/** A scratch home with the repositories api, web and docs, all trusted, and api-fix, a worktree of the first. */
export function scratchMachine(program: string) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "whyask-")));
  const home = join(root, "home");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    WHYASK_MANAGED_SETTINGS: join(root, "etc/managed-settings.json"),
    ...ONE_WORKER_THREAD,
  } as never as NodeJS.ProcessEnv;
  const at = (name: string) => resolve(home, name);
  const stops: (() => void)[] = [];
  let calls = 0;

  /** Anything but text or bytes becomes JSON. */
  function write(name: string, content: unknown) {
    mkdirSync(dirname(at(name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(at(name), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
  }

  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      env,
      stdio: "pipe",
    });
  for (const name of ["api", "web", "docs"]) git("init", at(name));
  git("-C", at("api"), "commit", "--allow-empty", "--message", "Start");
  git("-C", at("api"), "worktree", "add", at("api-fix"));
  const trusted = ["api", "web", "docs", "api-fix"].map((name) => [
    at(name),
    { hasTrustDialogAccepted: true },
  ]);
  write(".claude.json", { primaryApiKey: PRIVATE, projects: Object.fromEntries(trusted) });

  /** Begins a transcript, as Claude Code does when it is started in that folder. */
  function session(folder: string, { mode = "default", id = `session-${++calls}` } = {}) {
    const name = `.claude/projects/${at(folder).replace(/[^a-zA-Z0-9]/g, "-")}/${id}.jsonl`;
    const fields = (more = {}) => ({
      sessionId: id,
      cwd: at(folder),
      timestamp: new Date(Date.now() + ++calls).toISOString(),
      ...more,
    });
    const append = (...lines: unknown[]) => appendFileSync(at(name), jsonl(...lines));
    write(name, jsonl({ type: "file-history-snapshot" }));
    append({
      type: "user",
      ...fields(),
      permissionMode: mode,
      message: { content: `Please keep ${PRIVATE}` },
    });
    /** A call that has no answer yet. */
    const propose = (call: string | Call, more = {}) => {
      const callId = `toolu_${++calls}`;
      append(callLine(callId, call, fields(more)));
      return callId;
    };
    const answer = (callId: string, decision: object = APPROVED) =>
      append(resultLine(callId, fields({ ...decision, toolUseResult: { stdout: PRIVATE } })));
    const made = (call: string | Call, decision?: object, more = {}) => answer(propose(call, more), decision);
    return { id, path: at(name), fields, append, propose, answer, made };
  }

  return {
    home,
    at,
    write,
    session,
    read: (name: string) => (existsSync(at(name)) ? readFileSync(at(name), "utf8") : undefined),
    whyask(folder: string, args: string[], input = "") {
      const { status, stdout, stderr } = spawnSync(process.execPath, [program, ...args], {
        cwd: at(folder),
        env,
        input,
        encoding: "utf8",
      });
      return { code: status, stdout, stderr };
    },
    /** Starts `whyask open`, and resolves once it has printed its address. */
    async open(folder: string, { port = "0", flags = [] as string[] } = {}) {
      const child = spawn(process.execPath, [program, "open", "--no-browser", "--port", port, ...flags], {
        cwd: at(folder),
        env,
      });
      const exited = once(child, "exit");
      stops.push(() => child.kill());
      const printed = String(
        (await Promise.race([once(child.stdout, "data"), once(child.stderr, "data")]))[0],
      );
      const link = new URL(/http:\S+/.exec(printed)?.[0] ?? printed);
      return { printed, link, stop: () => (child.kill(), exited) };
    },
    remove() {
      for (const stop of stops) stop();
      rmSync(root, { recursive: true, force: true });
    },
  };
}
export type Machine = ReturnType<typeof scratchMachine>;
