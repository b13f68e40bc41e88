import { spawn } from "node:child_process";
import { once } from "node:events";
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

/** Kills the group if we die without a word, since SIGKILL cannot be passed on. Returns the function that calls it off. */
function watchOver(group: number): () => void {
  const script = 'read -r _ || kill -KILL -- "-$0"';
  const watcher = spawn("bash", ["--norc", "-c", script, String(group)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watcher.stdin.on("error", () => undefined);
  return () => void watcher.stdin.end("\n");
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
  const child = spawn("bash", ["--norc", "-c", "--", command], { stdio: "inherit", detached: !hasTerminal });
  const callOff = child.pid && !hasTerminal ? watchOver(child.pid) : undefined;
  try {
    const [code, signal] = (await once(child, "exit")) as [number, NodeJS.Signals | null];
    return signal ? { signal } : { code };
  } finally {
    callOff?.();
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  }
}
