import type { RuleList } from "../../../trace/trace";
import type { CompiledClaude, PathRule, Rule } from "../compiled";
import { isInFolder } from "../windows-paths";
import { matchesPath, survivesNegations } from "./path-pattern";

export type Access = "Read" | "Edit";

function isNegated({ rule, pattern }: PathRule, all: readonly PathRule[], path: string): boolean {
  if (pattern.anchor !== "cwd" || !all.some((other) => other.pattern.isNegation)) return false;
  const siblings = all.filter(
    (other) =>
      other.pattern.anchor === "cwd" &&
      other.rule.source === rule.source &&
      other.rule.ref.list === rule.ref.list,
  );
  // The files of a source make one list, in which the rules of the highest come last.
  const files = [...new Set(siblings.map((sibling) => sibling.rule.ref.file))].reverse();
  return !survivesNegations(
    files.flatMap((file) => siblings.flatMap((one) => (one.rule.ref.file === file ? one.pattern : []))),
    path,
  );
}

function rulesForSpelling(
  { pathRules, directories, context }: CompiledClaude,
  access: Access,
  path: string,
): Rule[] {
  const all = pathRules[access];
  // A relative ask or deny starts at each working directory, so a path in another is also tried as if it were here.
  const asIfHere = directories.flatMap((directory) =>
    directory !== context.cwd && isInFolder(path, directory)
      ? context.cwd + path.slice(directory === "/" ? 0 : directory.length)
      : [],
  );
  const covers = (each: PathRule, one: string): boolean =>
    matchesPath(each.pattern, one) && !isNegated(each, all, one);
  return all
    .filter(
      (each) =>
        !each.pattern.isNegation &&
        (covers(each, path) || (isRelativeGuard(each) && asIfHere.some((one) => covers(each, one)))),
    )
    .map(({ rule }) => rule);
}

/**
 * The `Read(…)` or `Edit(…)` rules that cover a resolved path, in force or not. Through a symbolic link, an ask or
 * deny rule needs to cover only one spelling of the path, and allow rules must cover them all.
 */
export function rulesForPath(compiled: CompiledClaude, access: Access, path: string): Rule[] {
  const found = compiled.links.spellingsOf(path).map((one) => rulesForSpelling(compiled, access, one));
  const isAllowed =
    found.length === 1 ||
    found.every((rules) => rules.some(({ ref, inactive }) => ref.list === "allow" && !inactive));
  return [...new Set(found.flat())].filter(({ ref }) => isAllowed || ref.list !== "allow");
}

export function isRelativeGuard({ rule, pattern }: PathRule): boolean {
  return pattern.anchor === "cwd" && rule.ref.list !== "allow";
}

/** The first spelling of the path that lies in none of the directories. */
export function spellingOutside(
  compiled: CompiledClaude,
  path: string,
  directories = compiled.directories,
): string | undefined {
  return compiled.links
    .spellingsOf(path)
    .find((one) => !directories.some((directory) => isInFolder(one, directory)));
}

export function isInWorkingDirectories(compiled: CompiledClaude, path: string): boolean {
  return spellingOutside(compiled, path) === undefined;
}

export function hasReadRule({ pathRules, callRules }: CompiledClaude, list: RuleList): boolean {
  const isOne = ({ ref, parsed, inactive }: Rule): boolean =>
    parsed.tool === "Read" && ref.list === list && inactive === undefined;
  return pathRules.Read.some(({ rule }) => isOne(rule)) || callRules.some(isOne);
}
