import type { Span } from "../../../shell/bash/syntax";
import { isWithin, resolvePath } from "../../../shell/paths";
import type { Part, Word } from "../../../shell/powershell/syntax";
import type { Match } from "../../../trace/trace";
import { because, becauseReadBlocked, byRule, reworded, type StageOutcome } from "../causes";
import type { CompiledClaude, Rule } from "../compiled";
import { isBlocked } from "../outside-block";
import { isOwnFile, whyProtected } from "../protected-paths";
import { matchOf } from "../rules/call-rules";
import { isInWorkingDirectories, rulesForPath, type Access } from "../rules/path-rules";
import { isWindowsPath, resolveAnyPath } from "../windows-paths";
import { words } from "../word-lists";
import { nameOf } from "./match";
import { cmdletPaths, programPaths, WEB_CMDLETS } from "./path-arguments";
import { isUnquotedWildcard, wildcardOfReader } from "./read-only";
import { projectOf } from "../context";

/** An outcome, and the text that it is about. */
export type Marked = readonly [outcome: StageOutcome, span: Span];

export interface PathResults {
  readonly denials: Marked[];
  /** The prompts that no rule for the command can lift. */
  readonly prompts: Marked[];
  readonly matches: Match[];
}

const WILDCARD = /[*?]|\[.*\]/;
const FROM_FIRST_WILDCARD = /\/[^/]*[*?[].*/s;
const PROVIDER = /^.*::/s;
/** A variable of either shell, a drive or a provider, another user's home, a share, or `a/../b`, where `a` could be a link. */
const NOT_A_KNOWN_FILE = /[$%`]|::|^[a-z\d]+:|^~[^/]|^\/\/|(^|\/)(?!\.\.?\/)[^/]+\/(.*\/)?\.\.(\/|$)/i;
const CLIMBS_BACK = /(^|\/)(?!\.\.?\/)[^/]+\/(.*\/)?\.\.(\/|$)/;
const OUTER_QUOTES = /^['"]|['"]$/g;

/** A backslash separates folders in PowerShell on every system. */
function slashed(path: string): string {
  return path.trim().replaceAll("\\", "/");
}

export function resolveWord({ context }: CompiledClaude, path: string): string {
  return resolveAnyPath(slashed(path).replace(PROVIDER, ""), context);
}

function inForce(rules: readonly Rule[], list: "allow" | "deny"): Rule | undefined {
  return rules.find(({ ref, inactive }) => ref.list === list && inactive === undefined);
}

function promptFor(
  compiled: CompiledClaude,
  written: string,
  path: string,
  access: Access,
  isAllowed: boolean,
): StageOutcome | undefined {
  const isOnDrive = compiled.isForWindows && isWindowsPath(written);
  if (NOT_A_KNOWN_FILE.test(slashed(written).slice(isOnDrive ? 2 : 0)))
    return because("unknown-path", written);
  if (WILDCARD.test(written)) return because(access === "Edit" ? "wildcard-write" : "unknown-path", written);
  if (access === "Read" && isBlocked(compiled, access, path)) return becauseReadBlocked(path);
  if (isOwnFile(path, access, compiled.context)) return undefined;
  const protection = access === "Edit" ? whyProtected(compiled, "protected", path) : undefined;
  if (protection || isAllowed) return protection;
  if (!isInWorkingDirectories(compiled, path))
    return because(access === "Read" ? "outside-read" : "outside-write", path);
  return access === "Read" || acceptsEdits(compiled) ? undefined : because("cmdlet-write", path);
}

/** Auto mode spares its classifier what acceptEdits mode would let run. */
export function acceptsEdits({ mode }: CompiledClaude): boolean {
  return mode.mode === "acceptEdits" || mode.mode === "auto";
}

/** Path rules of the list `ask` play no part, and a Read deny does not stop a write. */
export function checkPath(
  compiled: CompiledClaude,
  word: Span & { value: string },
  access: Access,
  into: PathResults,
): void {
  const resolved = resolveWord(compiled, word.value);
  const path = WILDCARD.test(word.value) ? resolved.replace(FROM_FIRST_WILDCARD, "") || "/" : resolved;
  const rules = rulesForPath(compiled, access, path);
  const [deny, allow] = [inForce(rules, "deny"), inForce(rules, "allow")];
  if (deny) {
    into.matches.push(matchOf(deny, "deny-path"));
    into.denials.push([byRule(deny.ref, path), word]);
    return;
  }
  if (allow) into.matches.push({ ...matchOf(allow, "safety"), clears: path });
  const prompt = promptFor(compiled, word.value, path, access, allow !== undefined);
  if (prompt) into.prompts.push([prompt, word]);
}

const PIPED = "Which files reach {} through the pipe cannot be known before it runs.";
/** What these print is the files that they were given, which have been checked. */
const NAMES_ITS_PATHS = words(
  "get-item get-itemproperty get-acl get-filehash resolve-path convert-path test-path",
);
/** These may follow `Get-ChildItem`, which prints other files than it was given. */
const TAKES_A_LISTING = words("select-string out-file tee-object export-csv");

const RECURSES = /^-(rec|dep)/i;
const SELECTS = /^-(inc|ex)/i;

/** With `-Recurse`, a path that does not exist becomes a name to search for in the folder above it. `-Include` counts too. */
function searchesByName(listing: Part): boolean {
  const has = (name: RegExp): boolean =>
    listing.args.some(({ kind, value }) => kind === "parameter" && name.test(value));
  return (
    has(SELECTS) ||
    (has(RECURSES) && (cmdletPaths(listing)?.paths.some(({ value }) => value !== ".") ?? false))
  );
}

function isPipeChecked({ input }: Part, name: string): boolean {
  if (!input) return true;
  if ("kind" in input) return false;
  const source = nameOf(input);
  return (
    NAMES_ITS_PATHS.has(source) ||
    (source === "get-childitem" && TAKES_A_LISTING.has(name) && !searchesByName(input))
  );
}

function checkProgram(compiled: CompiledClaude, part: Part, into: PathResults): void {
  const wildcard = wildcardOfReader(part);
  if (wildcard) into.prompts.push([because("unknown-path", wildcard.value), wildcard]);
  for (const word of programPaths(part).filter((path) => path !== wildcard)) {
    const path = compiled.isForWindows
      ? resolveWord(compiled, word.value)
      : resolvePath(word.value, compiled.context);
    const rules = rulesForPath(compiled, "Read", path);
    if (isUnquotedWildcard(word) || word.kind === "list" || CLIMBS_BACK.test(word.value))
      into.prompts.push([because("unknown-path", word.value), word]);
    else if (inForce(rules, "deny"))
      into.prompts.push([
        reworded(
          "unknown-path",
          path,
          "A Read deny rule covers {}. For a program that is a prompt, and only if the file exists.",
        ),
        word,
      ]);
    else if (!isInWorkingDirectories(compiled, path) && !inForce(rules, "allow"))
      into.prompts.push([because("outside-read", path), word]);
  }
}

export function checkPaths(compiled: CompiledClaude, part: Part): PathResults {
  const results: PathResults = { denials: [], prompts: [], matches: [] };
  const named = cmdletPaths(part);
  if (!named) {
    checkProgram(compiled, part, results);
    return results;
  }
  const { access, paths, unclear } = named;
  const { input } = part;
  const name = nameOf(part);
  if (!isPipeChecked(part, name))
    results.prompts.push([reworded("unknown-path", part.name.text, PIPED), part.name]);
  if (input && "kind" in input)
    checkPath(compiled, { ...input, value: input.text.replace(OUTER_QUOTES, "") }, access, {
      ...results,
      prompts: [],
    });
  if (unclear)
    results.prompts.push([
      reworded("unknown-path", unclear.text, "With {} among the arguments, the files cannot be checked."),
      unclear,
    ]);
  else if (access === "Edit" && paths.length === 0 && !WEB_CMDLETS.has(name))
    results.prompts.push([
      reworded("unknown-path", part.name.text, "{} names no file that could be checked."),
      part.name,
    ]);
  for (const word of paths) {
    checkPath(compiled, word, access, results);
    if (
      name === "remove-item" &&
      [compiled.context.cwd, projectOf(compiled.context)].some((folder) =>
        isWithin(folder, resolveWord(compiled, word.value)),
      )
    )
      results.prompts.push([
        reworded("unknown-path", word.value, "Removing {} would take the working directory away."),
        word,
      ]);
  }
  return results;
}

/** All that a folder holds, a device path, or a drive or one of its top folders. */
const CRITICAL_AS_WRITTEN = /(^|\/)\*$|^\/\/[?.]\/|^[a-z]:(\/[^/]*\/?)?$/i;
const ROOT_OR_ITS_CHILD = /^\/[^/]*$/;

/** Every argument of `Remove-Item` is looked at, even the value of `-Filter`. */
export function criticalRemoval(compiled: CompiledClaude, part: Part): Word | undefined {
  if (nameOf(part) !== "remove-item") return undefined;
  return part.args
    .flatMap((word) => (word.kind === "parameter" ? word.items : word))
    .find(({ value }) => {
      const path = resolveWord(compiled, value);
      return (
        CRITICAL_AS_WRITTEN.test(slashed(value)) ||
        ROOT_OR_ITS_CHILD.test(path) ||
        path === compiled.context.home
      );
    });
}
