import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import type { Writable } from "node:stream";
import { isatty } from "node:tty";

export type Ending = { readonly code: number } | { readonly signal: NodeJS.Signals };

export const FORWARDED_SIGNALS: readonly NodeJS.Signals[] = [
  "SIGINT",
  "SIGQUIT",
  "SIGTERM",
  "SIGHUP",
  "SIGUSR1",
  "SIGUSR2",
];

/**
 * Kills a group if we die without a word, since SIGKILL cannot be passed on. The first line that it is told names the
 * group, and a second calls it off.
 */
function startWatcher(): Writable {
  const script = 'read -r group && [ "$group" ] && { read -r _ || kill -KILL -- "-$group"; }';
  const watcher = spawn("bash", ["--norc", "-c", script], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Without Bash, the command's own start says so.
  watcher.on("error", () => undefined);
  return watcher.stdin.on("error", () => undefined);
}

/** In a group of its own, which names itself to the watcher before the command begins. We may be dead by then. */
function startWatched(command: string, watcher: Writable): ChildProcess {
  // Only the command's own Bash may read that start-up file.
  const { BASH_ENV = "", ...env } = process.env;
  const script = 'echo $$ >&3; [ "$1" ] && export BASH_ENV="$1"; exec bash --norc -c -- "$2" 3>&-';
  return spawn("bash", ["--norc", "-c", script, "bash", BASH_ENV, command], {
    stdio: ["inherit", "inherit", "inherit", watcher],
    detached: true,
    env: env as NodeJS.ProcessEnv,
  });
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended, and its exit is about to be reported.
  }
}

/** Runs a command in Bash on our own input and output, and passes on the signals that we get meanwhile. */
export async function runShell(command: string): Promise<Ending> {
  // On a terminal the command must stay in our group to use it, and gets the keyboard's signals directly.
  // Elsewhere it gets a group of its own, so that a signal reaches every part of the line.
  const hasTerminal = [0, 1, 2].some((descriptor) => isatty(descriptor));
  const forward = (signal: NodeJS.Signals): void => {
    const isFromKeyboard = hasTerminal && (signal === "SIGINT" || signal === "SIGQUIT");
    if (child.pid && !isFromKeyboard) send(hasTerminal ? child.pid : -child.pid, signal);
  };
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  const watcher = hasTerminal ? undefined : startWatcher();
  const child = watcher
    ? startWatched(command, watcher)
    : spawn("bash", ["--norc", "-c", "--", command], { stdio: "inherit" });
  try {
    const [code, signal] = (await once(child, "exit")) as [number, NodeJS.Signals | null];
    return signal ? { signal } : { code };
  } finally {
    watcher?.end("\n");
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  }
}
