import { aboutSetting, type Difference } from "../../../../analysis/compare/difference";
import { isWithin } from "../../../../shell/paths";
import { bashCall, callOf, type Call } from "../../../../trace/call";
import type { Sentence } from "../../../../trace/sentence";
import type { CompiledClaude } from "../../compiled";
import type { Mode } from "../../context";
import { canDecideCalls } from "../../settings/settings";
import { resolveMode } from "../../settings/mode";

/** Each of these modes decides every call at least as strictly as the next. */
const LADDER: readonly Mode[] = ["dontAsk", "default", "acceptEdits", "bypassPermissions"];

function isNoLooser(mode: Mode, than: Mode): boolean {
  return mode === than || (LADDER.includes(mode) && LADDER.indexOf(mode) < LADDER.indexOf(than));
}

function ordinaryCalls({ context: { cwd, home } }: CompiledClaude): Call[] {
  const paths = [`${cwd}/src/index.ts`, `${home}/notes.txt`];
  return [
    ...["make install", "touch notes.txt", "ls -la"].map(bashCall),
    ...paths.flatMap((path) => [callOf("Edit", path), callOf("Read", path)]),
    callOf("WebFetch", "https://example.com/"),
  ];
}

/** The mode that the settings would start a session in, were none chosen. */
function ownMode({ files, context }: CompiledClaude): Mode {
  const loaded = files.filter(({ status }) => status === "loaded");
  return resolveMode(loaded, { ...context, mode: undefined, session: "headless" }).mode;
}

function hooksOf({ files }: CompiledClaude): string {
  const hooks = files.flatMap((file) => (file.status === "loaded" ? file.hooks : []));
  return JSON.stringify(hooks.filter(canDecideCalls));
}

function sandboxOf({ files }: CompiledClaude): string {
  return JSON.stringify(
    files.flatMap((file) => (file.status === "loaded" ? file.sandboxExcludedCommands : [])),
  );
}

function differingKeys<Shape extends object>(one: Shape, other: Shape): (keyof Shape & string)[] {
  const keys = new Set([...Object.keys(one), ...Object.keys(other)]) as Set<keyof Shape & string>;
  return [...keys].filter((key) => one[key] !== other[key]);
}

/** Everything besides the rules. Most of it bears on too many calls to reason about. */
export function contextDifferences(before: CompiledClaude, after: CompiledClaude): Difference[] {
  const differences: Difference[] = [];
  const add = (subject: Sentence, unknown: string): void =>
    void differences.push(aboutSetting(subject, unknown, ordinaryCalls(after)));

  const [was, is] = [before.mode, after.mode];
  if (!isNoLooser(is.mode, was.mode) || is.usesClassifier !== was.usesClassifier)
    add(["The mode in force"], "a mode bears on every call");
  else if (after.context.mode && !isNoLooser(ownMode(after), ownMode(before)))
    add(["The setting ", { code: "defaultMode" }], `both policies were judged in ${is.mode} mode`);

  // The mode is compared as it is in force, and trust by the rules that it holds back.
  const contextKeys = differingKeys(before.context, after.context).filter(
    (key) => key !== "mode" && key !== "untrusted",
  );
  for (const key of [...contextKeys, ...differingKeys(before.switches, after.switches)])
    add(["The setting ", { code: key }], "settings other than rules are not reasoned about");
  if (sandboxOf(before) !== sandboxOf(after))
    add(["The list of commands outside the sandbox"], "the sandbox is not reasoned about");
  if (hooksOf(before) !== hooksOf(after)) add(["A hook that can decide a call"], "hooks are never run here");
  const refusesToStart = ({ files }: CompiledClaude): boolean =>
    files.some(({ status }) => status === "fatal");
  if (refusesToStart(before) !== refusesToStart(after))
    add(["The managed settings file"], "Claude Code would not start with the broken one");

  for (const directory of after.directories.filter(
    (one) => !before.directories.some((old) => isWithin(one, old)),
  ))
    differences.push({
      subject: ["The additional directory ", { code: directory }],
      fate: "is new",
      calls: () => [callOf("Read", `${directory}/notes.txt`), callOf("Edit", `${directory}/notes.txt`)],
    });
  return differences;
}
