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
  return !survivesNegations(
    siblings.map((sibling) => sibling.pattern),
    path,
  );
}

/** The `Read(…)` or `Edit(…)` rules that cover a resolved path, in force or not. */
export function rulesForPath(
  { pathRules, directories, context }: CompiledClaude,
  access: Access,
  path: string,
): Rule[] {
  const all = pathRules[access];
  // A relative ask or deny starts at each additional directory too, so such a path is also tried as if in the project.
  const asIfHere = directories
    .slice(1)
    .flatMap((directory) =>
      isInFolder(path, directory) ? context.cwd + path.slice(directory === "/" ? 0 : directory.length) : [],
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

export function isRelativeGuard({ rule, pattern }: PathRule): boolean {
  return pattern.anchor === "cwd" && rule.ref.list !== "allow";
}

export function isInWorkingDirectories({ directories }: CompiledClaude, path: string): boolean {
  return directories.some((directory) => isInFolder(path, directory));
}

export function hasReadRule({ pathRules, callRules }: CompiledClaude, list: RuleList): boolean {
  const isOne = ({ ref, parsed, inactive }: Rule): boolean =>
    parsed.tool === "Read" && ref.list === list && inactive === undefined;
  return pathRules.Read.some(({ rule }) => isOne(rule)) || callRules.some(isOne);
}
