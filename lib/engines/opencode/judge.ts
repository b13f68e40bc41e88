import { isWithin, resolvePath, type Place } from "../../shell/paths";
import type { Check, Judgement, Outcome } from "../../trace/trace";
import { commandsOf, parseLine, type Command } from "../rule-file/commands";
import {
  matchesOf,
  outcomeOfRule,
  partTrace,
  RULES_CHECK,
  strictestOf,
  syntaxNotes,
} from "../rule-file/judging";
import type { JudgedLine } from "../rule-file/model";
import type { RuleFilePolicy } from "../rule-file/policy";
import { CAUSES } from "./causes";
import type { OpenCodeRule } from "./config";
import { matchesPattern, patternTest, withSlashes } from "./pattern";

export const ORDER = "the last match wins";

export const CHECKS: readonly Check[] = [
  { id: "outside", label: "Paths outside the project" },
  { id: RULES_CHECK, label: "Rules, of which the last match wins" },
  { id: "default", label: "What no rule matches runs" },
];

const MOVES = new Set(["cd", "chdir", "popd", "pushd"]);
const TAKE_PATHS = new Set([...MOVES, "rm", "cp", "mv", "mkdir", "touch", "chmod", "chown", "cat"]);
const UNCHECKED: Judgement = {
  outcome: { decision: "allow", check: "default", cause: CAUSES.unchecked },
  matches: [],
};

/** OpenCode asks the disk whether a path is a folder. Here, only what must be one counts as one. */
function folderOf(path: string, isMove: boolean, place: Place): string {
  const isFolder =
    isMove || isWithin(place.cwd, path) || isWithin(place.home, path) || /^\/(tmp|etc|usr|var)$/.test(path);
  return `${isFolder ? path.replace(/\/$/, "") : path.slice(0, path.lastIndexOf("/"))}/*`;
}

/** The folders outside the project that a command names, each as OpenCode puts it to the rules: `/etc/*`. */
function outsideFolders({ words: [name, ...rest] }: Command, place: Place): string[] {
  if (!name || !TAKE_PATHS.has(name.text)) return [];
  return rest.flatMap(({ text }) => {
    if (text.startsWith("-") || (name.text === "chmod" && text.startsWith("+"))) return [];
    const [beforeGlob = ""] = text.replace(/^(["'])(.*)\1$/s, "$2").split(/[*?[]/);
    if (beforeGlob === "" || /[$`]|^\(/.test(beforeGlob)) return [];
    const path = resolvePath(beforeGlob, place);
    return isWithin(path, place.cwd) ? [] : folderOf(path, MOVES.has(name.text), place);
  });
}

export function judge(
  rules: readonly OpenCodeRule[],
  { context }: RuleFilePolicy,
): (line: string) => JudgedLine {
  const placed = rules.map((rule) => {
    const pattern = rule.pattern.replace(/^(~(?=\/|$)|\$HOME)/, () => context.home);
    return { ...rule, pattern, test: patternTest(pattern) };
  });
  const forCommands = placed.filter(({ isForCommands }) => isForCommands);
  const forFolders = placed.filter(({ isForFolders }) => isForFolders);
  const ownOutput = `${context.home}/.local/share/opencode/tool-output/*`;

  function byRules(among: typeof placed, text: string, otherwise: Outcome, detail?: string): Judgement {
    const seen = withSlashes(text);
    const matching = among.filter(({ test }) => test(seen));
    const winner = matching.at(-1);
    return {
      outcome: winner ? outcomeOfRule(winner, detail) : otherwise,
      matches: matchesOf(matching, ORDER),
    };
  }

  function judgeFolder(folder: string): Judgement {
    // OpenCode keeps long output and scratch files in folders of its own. Only the second yields to a wildcard.
    const among = matchesPattern(ownOutput, folder)
      ? forFolders.filter(({ pattern, ref }) => pattern === ownOutput && ref.list === "deny")
      : forFolders;
    const isOwn = [ownOutput, "/tmp/opencode/*"].some((own) => matchesPattern(own, folder));
    const outside: Outcome = { decision: "ask", check: "outside", cause: CAUSES.outside, detail: folder };
    return byRules(among, folder, isOwn ? UNCHECKED.outcome : outside, folder);
  }

  // Under a final catch-all deny the model is given no shell tool, so not even `cd` gets through.
  const last = forCommands.at(-1);
  const removal = last?.pattern === "*" && last.ref.list === "deny" ? outcomeOfRule(last) : undefined;
  const unchecked: Judgement = removal ? { outcome: removal, matches: [] } : UNCHECKED;

  return (line) => {
    const script = parseLine(line);
    const parts = commandsOf(script, line).map((command) => {
      const text = line.slice(command.start, command.redirectedEnd).trim();
      const own =
        command.isProgram && !MOVES.has(command.words[0]?.text ?? "")
          ? byRules(forCommands, text, { decision: "allow", check: "default", cause: CAUSES.unmatched })
          : unchecked;
      const range = { ...command, end: Math.min(command.redirectedEnd, command.part?.end ?? command.end) };
      return partTrace(range, text, strictestOf(own, ...outsideFolders(command, context).map(judgeFolder)));
    });
    const first = parts.find(({ outcome }) => outcome !== UNCHECKED.outcome) ?? unchecked;
    return { ...strictestOf(first, ...parts), parts, notes: syntaxNotes(script) };
  };
}
