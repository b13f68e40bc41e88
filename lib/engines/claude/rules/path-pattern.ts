import ignore, { type Ignore } from "ignore";
import { isWithin, resolvePath } from "../../../shell/paths";
import type { RuleList } from "../../../trace/trace";
import { configFolderOf, projectOf, type ClaudeContext, type Source } from "../context";
import type { Links } from "../links";
import { isWindowsPath, toPosixPath } from "../windows-paths";
import { hasManyGlobstars, pinGlobstars } from "./globstars";

/** The inside of a `Read(…)` or `Edit(…)` rule: a gitignore pattern, and the folder that it cannot reach out of. */
export interface PathPattern {
  readonly anchor: "root" | "home" | "source" | "cwd";
  readonly base: string;
  readonly glob: string;
  /** `!x` takes paths back out of the relative rules before it. */
  readonly isNegation: boolean;
}

/** A path that starts like this is surely meant from the root of the disk. */
export const SYSTEM_FOLDER =
  /^\/(Users|home|etc|tmp|var|usr|opt|private|root|mnt|Volumes|proc|sys|srv|Library|[a-z])(\/|$)/;

/** The folder that `/x` is relative to, in a rule from this source. */
export function sourceAnchor(source: Source, context: ClaudeContext): string {
  if (source === "user") return resolvePath(configFolderOf(context), context);
  if (source === "flag")
    return resolvePath(`${toPosixPath(context.flagFile ?? "/tmp/flag/settings.json")}/..`, context);
  return projectOf(context);
}

export function parsePathPattern(
  content: string,
  list: RuleList,
  source: Source,
  context: ClaudeContext,
): PathPattern {
  const anchored = (anchor: PathPattern["anchor"], base: string, glob: string): PathPattern => ({
    anchor,
    base,
    // `x/**` covers `x` itself, as a folder does.
    glob: glob.replace(/(?<=.)\/\*\*$/s, ""),
    isNegation: false,
  });
  if (isWindowsPath(content)) return anchored("root", "/", toPosixPath(content));
  if (content.startsWith("//")) return anchored("root", "/", content.slice(1));
  if (content.startsWith("~/")) return anchored("home", context.home, content.slice(1));
  if (content.startsWith("/")) return anchored("source", sourceAnchor(source, context), content);
  const isNegation = content.startsWith("!");
  const relative = content.slice(isNegation ? 1 : 0).replace(/^\.\//, "");
  // Oddity "folder-rule-depth": `src/**` is any `src` folder in a deny or ask rule, and only the top one in an allow rule.
  const isTopOnly = list === "allow" && /^[^/]+\/\*\*$/.test(relative) && relative !== "**/**";
  return { ...anchored("cwd", context.cwd, isTopOnly ? `/${relative}` : relative), isNegation };
}

/** The names at the start of a glob that hold no wildcard. */
const FIXED_START = /^(\/[^/*?[\\]+(?=\/|$))*/;

/** An anchored ask or deny rule that is written through a link holds where the link leads, too. */
function atRealPlace(pattern: PathPattern, links: Links): PathPattern[] {
  const fixed = FIXED_START.exec(pattern.glob)?.[0] ?? "";
  const [, ...others] = links.spellingsOf(pattern.base.replace(/^\/$/, "") + fixed);
  return others.slice(-1).map((real) => ({
    ...pattern,
    base: "/",
    glob: real.replace(/[*?[\]\\]/g, "\\$&") + pattern.glob.slice(fixed.length),
  }));
}

/** Every pattern that one rule stands for. */
export function pathPatternsOf(
  content: string,
  list: RuleList,
  source: Source,
  { context, links }: { readonly context: ClaudeContext; readonly links: Links },
): PathPattern[] {
  const pattern = parsePathPattern(content, list, source, context);
  const patterns = [pattern];
  // In a session that began in the home, the user's file is the project's as well.
  if (source === "user" && pattern.anchor === "source" && pattern.base === `${projectOf(context)}/.claude`)
    patterns.push({ ...pattern, base: projectOf(context) });
  if (list !== "allow" && pattern.anchor !== "cwd") patterns.push(...atRealPlace(pattern, links));
  return patterns;
}

interface Matcher {
  /** Text that every matching path holds, which spares most paths the real test. */
  readonly needs: string;
  readonly rules: Ignore;
  uses: number;
}

/** `ignore` remembers every path that it has seen, so a matcher is replaced after this many. */
const MOST_USES = 2000;

const matchers = new WeakMap<PathPattern, Matcher>();

function matcherFor(pattern: PathPattern): Matcher {
  const known = matchers.get(pattern);
  if (known && known.uses < MOST_USES) return known;
  const literals = pattern.glob
    .toLowerCase()
    .replace(/[[\\].*/s, "")
    .split(/[^\w.-]+/);
  const needs = literals.reduce((longest, literal) => (literal.length > longest.length ? literal : longest));
  const matcher = { needs, rules: ignore({ allowRelativePaths: true }).add([pattern.glob]), uses: 0 };
  matchers.set(pattern, matcher);
  return matcher;
}

function relativeTo(base: string, path: string): string | undefined {
  if (path === base || !isWithin(path.toLowerCase(), base.toLowerCase())) return undefined;
  return path.slice(base === "/" ? 1 : base.length + 1) || undefined;
}

function covers(patterns: readonly PathPattern[], relative: string): boolean {
  const globs = patterns.flatMap(({ glob, isNegation }) => {
    const quick = hasManyGlobstars(glob) ? pinGlobstars(glob, relative) : glob;
    return quick === undefined ? [] : isNegation ? `!${quick}` : quick;
  });
  return ignore({ allowRelativePaths: true }).add(globs).ignores(relative);
}

/** Whether the pattern covers a resolved path, or a folder above it. Letter case does not count. */
export function matchesPath(pattern: PathPattern, path: string): boolean {
  const matcher = matcherFor(pattern);
  const relative = path.toLowerCase().includes(matcher.needs) ? relativeTo(pattern.base, path) : undefined;
  if (relative === undefined) return false;
  matcher.uses++;
  return hasManyGlobstars(pattern.glob) ? covers([pattern], relative) : matcher.rules.ignores(relative);
}

/** Whether a path is still covered once the negations among these relative patterns have had their say. */
export function survivesNegations(patterns: readonly PathPattern[], path: string): boolean {
  const relative = relativeTo(patterns[0]?.base ?? "/", path);
  return relative !== undefined && covers(patterns, relative);
}
