import { parseShell } from "../../../shell/bash/parse";
import { quoteWord } from "../../../shell/bash/quote";
import { InputError } from "../../../trace/input-error";
import type { HookEvent, HookInstall } from "../../engine";
import { SOURCE_PATHS, type Source } from "../context";
import { EXPLAINING_HOOK } from "../settings/settings";

export interface HookGroup {
  readonly matcher: string;
  readonly hooks: readonly {
    readonly type: "command";
    readonly command: string;
    readonly onFailure?: "block";
  }[];
}

/** Programs that start whyask from their arguments. Any other text with a slash in it is one path, spaces and all. */
const LAUNCHER = /^(\S*\/)?(node|npx|npm|pnpm|pnpx|yarn|bun|bunx|deno|env|mise|volta)\s/;
const FILE_ARGUMENT = /^(\/|~\/|\.\.?\/|\$CLAUDE_PROJECT_DIR\/)|\.[cm]?js$/;
const WHYASK = /(^|[/ ])whyask(@[^/]*|\.[cm]?js)?$/;
const PROJECT = "$CLAUDE_PROJECT_DIR/";

/** Where a relative path starts. User and managed settings hold in every project, so theirs must not start in one. */
const ANCHORS: Partial<Record<Source, string>> = {
  user: "~/",
  managed: SOURCE_PATHS.managed.replace(/[^/]*$/, ""),
};

/** A hook runs wherever the agent has moved to, so a relative path needs an anchor. */
function anchored(path: string, source: Source): string {
  const isAnchored = ["/", "~/", PROJECT].some((start) => path.startsWith(start));
  return isAnchored ? path : (ANCHORS[source] ?? PROJECT) + path.replace(/^\.\//, "");
}

function spelt(path: string): string {
  if (path.startsWith("~/")) return `"$HOME"/${quoteWord(path.slice(2))}`;
  return path.startsWith(PROJECT)
    ? `"$CLAUDE_PROJECT_DIR"/${quoteWord(path.slice(PROJECT.length))}`
    : quoteWord(path);
}

/** The words of a command line that is one plain command. */
function wordsOf(command: string): string[] | undefined {
  const { parts, constructs, errors } = parseShell(command);
  const [part] = parts;
  if (!part || parts.length > 1 || constructs.length + errors.length > 0) return undefined;
  return part.assignments.length + part.redirects.length > 0
    ? undefined
    : part.words.map(({ value }) => value);
}

export interface ProgramWord {
  readonly text: string;
  readonly isPath: boolean;
}

/** Reads what a person gave as the whyask program: a name, a path, or a command such as `npx whyask`. */
export function programWords(given: string): ProgramWord[] {
  const program = given.trim();
  if (program === "") throw new InputError("The hook needs the path of the whyask program.");
  const isOnePath = program.includes("/") && !LAUNCHER.test(program) && !/^["']/.test(program);
  const words = isOnePath ? [program] : wordsOf(program);
  if (!words)
    throw new InputError(
      `The whyask program must be a path or one plain command, and ${program} is neither.`,
    );
  return words.map((text, index) => ({
    text,
    isPath: index === 0 ? text.includes("/") : FILE_ARGUMENT.test(text),
  }));
}

/** Where the hook reads its policy, as a person would write it. */
export function policyPathOf({ policyFile }: HookInstall, source: Source): string {
  const path = policyFile.trim();
  if (path === "" || path.endsWith("/")) throw new InputError("The hook needs the path of the policy file.");
  return anchored(path, source);
}

function startOf(program: string, source: Source): string[] {
  return programWords(program).map(({ text, isPath }) =>
    isPath ? spelt(anchored(text, source)) : quoteWord(text),
  );
}

function hookCommand(install: HookInstall, source: Source): string {
  const flags = [
    "--policy",
    spelt(policyPathOf(install, source)),
    ...(install.unattended ? ["--unattended"] : []),
  ];
  return [...startOf(install.program, source), "hook", ...flags].join(" ");
}

/** The words that start the program, if an entry of `hooks.<event>` has the shape that `hookGroup` writes. */
function programIn(group: unknown): string[] | undefined {
  const { hooks, matcher } = (group ?? {}) as { hooks?: unknown; matcher?: unknown };
  const command: unknown = matcher === "*" && Array.isArray(hooks) && hooks.length === 1 && hooks[0]?.command;
  const words = (typeof command === "string" && wordsOf(command.replace(/ --unattended$/, ""))) || [];
  return words.slice(-3, -1).join(" ") === "hook --policy" ? words.slice(0, -3) : undefined;
}

/** Whether `old` is an earlier install of `ours`. Other tools have a `hook --policy` too, so the program must be whyask. */
export function isEarlierInstall(old: unknown, ours: unknown): boolean {
  const [before, now] = [programIn(old), programIn(ours)];
  if (!before || !now) return false;
  return WHYASK.test(before.at(-1) ?? "") || before.join(" ") === now.join(" ");
}

/** One entry of the list at `hooks.<event>` in a settings file. */
export function hookGroup(event: HookEvent, install: HookInstall, source: Source): HookGroup {
  const hook = { type: "command", command: hookCommand(install, source) } as const;
  // A gate that fails must block the call. An exception that fails must only leave the prompt standing.
  return { matcher: "*", hooks: [event === "PreToolUse" ? { ...hook, onFailure: "block" } : hook] };
}

/** The entry for `whyask hook --explain`. An older whyask exits 2 on that flag, which would block every command. */
export function explainingGroup(program: string, source: Source): HookGroup {
  const command = [...startOf(program, source), "hook --explain || exit 1"].join(" ");
  if (!EXPLAINING_HOOK.test(command))
    throw new InputError(
      `The hook is known by its name, so the program must be called whyask, and ${program} is not.`,
    );
  return { matcher: "Bash", hooks: [{ type: "command", command }] };
}
