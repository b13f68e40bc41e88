// The package's `whyask`. A hook runs before every call of an agent, so the usual hooks each get a small program of
// their own. All else, every error included, goes to the whole command line.
import { EXIT } from "../exit-codes";
import { readInputNow, writeNow } from "../stdio-now";
import { importModule, loadProgram } from "./cached-program";
import type { HookRequest } from "./program";

/** Only for the arguments that an install writes. */
function flagsOf([first, policy = "", last, ...more]: string[]): Omit<HookRequest, "input"> | undefined {
  if (first === "--explain" && policy === "" && last === undefined) return { policy, unattended: false };
  const isUsual = first === "--policy" && /^[^-]/.test(policy) && (last ?? "--unattended") === "--unattended";
  return isUsual && more.length === 0 ? { policy, unattended: last !== undefined } : undefined;
}

async function answerQuickly(request: HookRequest): Promise<void> {
  const { hook_event_name: event, tool_name: tool } = JSON.parse(request.input);
  const name = request.policy === "" ? "explain" : event === "PermissionRequest" ? "exceptions" : "gate";
  const { program, keepCompiled } = loadProgram(name, tool === "Bash" ? "command" : "other");
  const reply = await program.answer(request);
  const isWritten = writeNow(reply);
  keepCompiled();
  // Left to end by itself, Node would spend a while taking its heap apart.
  if (isWritten) process.exit(0);
}

async function start([subcommand, ...args]: string[]): Promise<void> {
  const flags = subcommand === "hook" ? flagsOf(args) : undefined;
  if (!flags) return void (await importModule("./main.mjs"));
  const input = await readInputNow();
  await answerQuickly({ ...flags, input }).catch(async () => {
    const { answerEvent } = (await importModule("./hook.mjs")) as typeof import("../hook");
    process.exitCode = await answerEvent(args, input);
  });
}

start(process.argv.slice(2)).catch((error: unknown) => {
  process.stderr.write(
    `whyask: This is a fault in whyask. ${error instanceof Error ? error.stack : String(error)}\n`,
  );
  process.exitCode = EXIT.fault;
});
