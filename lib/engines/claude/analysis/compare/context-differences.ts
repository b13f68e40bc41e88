import { aboutSetting, type Difference } from "../../../../analysis/compare/difference";
import { isWithin } from "../../../../shell/paths";
import { bashCall, callOf, type Call } from "../../../../trace/call";
import type { CompiledClaude } from "../../compiled";
import type { Mode } from "../../context";
import { isRelativeGuard } from "../../rules/path-rules";
import { maySetMode, ownMode } from "../../settings/mode";
import type { IndexedPolicy } from "../indexed-policy";
import { doubtsAboutKeys, type Doubt } from "./key-differences";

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

function differingKeys<Shape extends object>(one: Shape, other: Shape): (keyof Shape & string)[] {
  const keys = new Set([...Object.keys(one), ...Object.keys(other)]) as Set<keyof Shape & string>;
  return [...keys].filter((key) => one[key] !== other[key]);
}

function modeDifference(before: CompiledClaude, after: CompiledClaude): Difference | undefined {
  const changing = (subject: string, was: Mode, is: Mode, why: string): Difference => ({
    ...aboutSetting([subject], why, ordinaryCalls(after)),
    keys: ["permissions", "defaultMode"],
    ...(was !== is && { values: [was, is] }),
  });
  const [was, is] = [before.mode, after.mode];
  if (!isNoLooser(is.mode, was.mode) || is.usesClassifier !== was.usesClassifier)
    return changing("The mode", was.mode, is.mode, "a mode bears on every call");
  // Where the files name no mode, a terminal starts in auto mode and a headless run in default mode.
  for (const session of ["headless", "terminal"] as const) {
    const [old, now] = [ownMode(before, session), ownMode(after, session)];
    const subject = `The mode that a ${session === "terminal" ? "terminal" : "session"} starts in`;
    if (!isNoLooser(now, old)) return changing(subject, old, now, "a mode bears on every call");
  }
  // A project's `bypassPermissions` is ignored, but the same file may be somebody's user settings.
  for (const file of after.files) {
    const old =
      before.files.find(({ source, path }) => source === file.source && path === file.path)?.defaultMode ??
      "default";
    if (file.defaultMode && file.defaultMode !== old && !maySetMode(file, file.defaultMode))
      return changing(
        "The mode that the file asks for",
        old,
        file.defaultMode,
        "it would count in user settings",
      );
  }
  return undefined;
}

/** Everything besides the rules. Most of it bears on too many calls to reason about. */
export function contextDifferences(old: IndexedPolicy, now: IndexedPolicy): Difference[] {
  const [before, after] = [old.compiled, now.compiled];
  // The mode is compared as it is in force, and trust by the rules that it holds back.
  const options = differingKeys(before.context, after.context)
    .filter((key) => key !== "mode" && key !== "untrusted")
    .map((key): Doubt => [["The option ", { code: key }], "options are not reasoned about"]);
  const differences = [
    modeDifference(before, after) ?? [],
    [...options, ...doubtsAboutKeys(old.policy, now.policy)].map(([subject, why, keys]) => ({
      ...aboutSetting(subject, why, ordinaryCalls(after)),
      keys,
    })),
  ].flat();

  for (const directory of after.directories.filter(
    (one) => !before.directories.some((old) => isWithin(one, old)),
  ))
    differences.push({
      subject: ["The additional directory ", { code: directory }],
      fate: "is new",
      keys: ["permissions", "additionalDirectories"],
      calls: () =>
        ["Read", "Edit"].map((tool) => callOf(tool, `${directory === "/" ? "" : directory}/notes.txt`)),
    });
  const hasRelativeGuard = Object.values(before.pathRules).flat().some(isRelativeGuard);
  for (const directory of hasRelativeGuard ? before.directories.slice(1) : [])
    if (!after.directories.includes(directory))
      differences.push(
        aboutSetting(
          ["The additional directory ", { code: directory }],
          "relative ask and deny rules no longer start there",
          [callOf("Read", `${directory}/.env`)],
        ),
      );
  return differences;
}
