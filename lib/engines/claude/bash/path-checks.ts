import { isWithin, resolvePath } from "../../../shell/paths";
import type { Redirect, Span, Word } from "../../../shell/bash/syntax";
import type { Match } from "../../../trace/trace";
import { matchOf } from "../rules/call-rules";
import { because, byRule, isCausedBy, reworded, type StageOutcome } from "../causes";
import type { CompiledClaude, Rule } from "../compiled";
import {
  hasReadRule,
  isInWorkingDirectories,
  rulesForPath,
  spellingOutside,
  type Access,
} from "../rules/path-rules";
import { configFolderOf } from "../context";
import { MOST_LINKS } from "../links";
import { isOwnFile, whyProtected } from "../protected-paths";
import { resolveAnyPath } from "../windows-paths";
import { isDynamic, type Command } from "./command";
import type { DirectoryChange } from "./directory";
import { spanOf, type MarkedOutcome } from "./marked";
import { pathArgumentsOf } from "./path-arguments";
import type { ShellLine } from "./shell-line";
import { launchedAt } from "./wrappers";

/** A file that a command reads or changes. */
interface Use {
  readonly path: string;
  readonly access: Access;
  /** Whose deny rules apply. */
  readonly deniedBy: readonly Access[];
  readonly span: Span;
  readonly isRedirect: boolean;
  readonly isDynamic: boolean;
  /** It is what `mv` takes away. */
  readonly isMoved?: boolean;
}

export interface PathResults {
  readonly denials: readonly MarkedOutcome[];
  /** The prompts that no rule for the command can lift, with the one that Claude Code gives first. */
  readonly prompts: readonly MarkedOutcome[];
  /** A file inside the working directories that it changes, which an allow rule for the command does cover. */
  readonly changes?: string;
  readonly matches: readonly Match[];
}

export const NO_PATHS: PathResults = { denials: [], prompts: [], matches: [] };

const WILDCARD = /[*?]|\[.*\]/;
const FROM_FIRST_WILDCARD = /\/[^/]*[*?[].*/s;
/** The `1` of `2>&1`, or the `-` that closes a descriptor. */
const DESCRIPTOR = /^(\d+|-)$/;
const EXPANSION_SIGN = /[$`]/;
const ABSOLUTE = /^[/~]/;
/** `a/../b`, where `a` could be a link. */
const CLIMBS_BACK = /(^|\/)(?!\.\.?\/)[^/]+\/(.*\/)?\.\.(\/|$)/;
const WILDCARD_THEN_UP = /[*?].*\/\.\.(\/|$)/;
/** An expansion, another user's home, or one of Bash's network devices. */
const NOT_A_KNOWN_FILE = /[$`]|^~[^/]|^\/dev\/(tcp|udp)\//;

/** A path with a wildcard, even a quoted one, is judged by the folder before it. */
function fixedPart(use: Use, resolved: string): string {
  return WILDCARD.test(use.path) ? resolved.replace(FROM_FIRST_WILDCARD, "") || "/" : resolved;
}

function redirectUse({ operator, target }: Redirect): Use | undefined {
  if (!target || operator === "<<<" || target.value === "/dev/null") return undefined;
  if (operator.endsWith("&") && DESCRIPTOR.test(target.value)) return undefined;
  const access = operator.startsWith("<") ? "Read" : "Edit";
  return { path: target.value, access, deniedBy: [access], span: target, isRedirect: true, isDynamic: false };
}

function argumentUses({ program, args, argv, words, part }: Command): Use[] {
  const named = pathArgumentsOf(program, args);
  if (!named) return [];
  const { access, paths } = named;
  return paths.map((path, index) => {
    const word: Word | undefined = words[argv.lastIndexOf(path)];
    const isSource = (program === "cp" || program === "mv") && index < paths.length - 1;
    const deniedBy: Access[] =
      isSource && program === "cp" ? ["Read"] : isSource || program === "sed" ? ["Read", access] : [access];
    return {
      path,
      access,
      deniedBy,
      span: word ?? part,
      isRedirect: false,
      isMoved: isSource && program === "mv",
      isDynamic: word !== undefined && isDynamic(word) && EXPANSION_SIGN.test(path),
    };
  });
}

/** Checks the files that one command names against path rules, protected paths and the working directories. */
class PathCheck {
  readonly matches: Match[] = [];
  changes: string | undefined;

  constructor(
    private readonly compiled: CompiledClaude,
    private readonly command: Command,
    private readonly cd: DirectoryChange | undefined,
    private readonly acceptsEdits: boolean,
  ) {}

  private resolve({ path }: Use, cwd = this.compiled.context.cwd): string {
    const { isForWindows, context } = this.compiled;
    return (isForWindows ? resolveAnyPath : resolvePath)(path, { home: context.home, cwd });
  }

  private ruleFor(access: Access, path: string, list: "deny" | "allow"): Rule | undefined {
    const rules = rulesForPath(this.compiled, access, path).filter(({ ref }) => ref.list === list);
    for (const rule of rules)
      this.matches.push(
        list === "deny" ? matchOf(rule, "deny-path") : { ...matchOf(rule, "safety"), clears: path },
      );
    return rules.find(({ inactive }) => inactive === undefined);
  }

  denial(use: Use): StageOutcome | undefined {
    if (use.access === "Edit" && WILDCARD.test(use.path)) return undefined;
    const isMove = this.cd?.moves.includes(this.command);
    if (use.deniedBy.every((access) => this.compiled.pathRules[access].length === 0)) return undefined;
    const paths = [
      this.resolve(use),
      ...(this.cd?.target && !isMove ? [this.resolve(use, this.cd.target)] : []),
    ].map((path) => fixedPart(use, path));
    for (const access of use.deniedBy)
      for (const path of paths) {
        const rule = this.ruleFor(access, path, "deny");
        if (rule) return byRule(rule.ref, use.path);
      }
    return undefined;
  }

  private isUnplaced({ access, path, isRedirect }: Use): boolean {
    const { cd, command } = this;
    if (!cd || cd.moves.includes(command) || cd.directoryOf(command, access === "Edit")) return false;
    return access === "Edit" || (!ABSOLUTE.test(path) && (isRedirect || hasReadRule(this.compiled, "deny")));
  }

  private judgeRead(use: Use, path: string): StageOutcome | undefined {
    const { compiled } = this;
    const fixed = fixedPart(use, path);
    // For a command that reads, only where a symbolic link leads counts.
    const spellings = compiled.links.spellingsOf(fixed);
    if (spellings.length > MOST_LINKS) return because("unknown-path", use.path);
    const real = spellings.at(-1) ?? fixed;
    if (isInWorkingDirectories(compiled, real) || isOwnFile(fixed, "Read", compiled.context))
      return undefined;
    return this.ruleFor("Read", real, "allow") ? undefined : because("outside-read", real);
  }

  private judgeWrite(use: Use, path: string): StageOutcome | undefined {
    const { compiled } = this;
    if (isOwnFile(path, "Edit", compiled.context)) return undefined;
    const protection = whyProtected(compiled, "protected", path);
    if (protection) return protection;
    if (use.isMoved && isWithin(configFolderOf(compiled.context), path))
      return reworded("protected", path, "It moves {}, which holds Claude Code's sign-in file.");
    if (use.isRedirect && use.path.startsWith("~")) return because("unknown-path", use.path);
    if (this.ruleFor("Edit", path, "allow")) return undefined;
    const outside = spellingOutside(compiled, path);
    if (outside) return because("outside-write", outside);
    if (this.acceptsEdits) return undefined;
    if (use.isRedirect) return because("redirect", use.path);
    this.changes ??= use.path;
    return undefined;
  }

  prompt(use: Use): StageOutcome | undefined {
    const { path, access, isRedirect } = use;
    const { cd, command } = this;
    // A piece of a pipe is also checked by itself, where the `cd` of `cd src && a | tee .git/a` is out of sight.
    const isSeenAlone = access === "Edit" && !isRedirect && cd?.isBehindPipe(command) === true;
    const protection = isSeenAlone && whyProtected(this.compiled, "protected", this.resolve(use));
    if (protection) return protection;
    if (this.isUnplaced(use)) return because("cd-unknown", path);
    if (use.isDynamic) return access === "Edit" ? because("unknown-path", path) : undefined;
    const climbsBack = path.includes("..") && CLIMBS_BACK.test(path);
    if (climbsBack && access === "Read" && WILDCARD_THEN_UP.test(path) && hasReadRule(this.compiled, "deny"))
      return because("wildcard-climbs", path);
    if (climbsBack || NOT_A_KNOWN_FILE.test(path)) return because("unknown-path", path);
    if (WILDCARD.test(path) && (access === "Edit" || isRedirect))
      return because(isRedirect ? "unknown-path" : "wildcard-write", path);
    const directory = cd?.moves.includes(command) ? undefined : cd?.directoryOf(command, access === "Edit");
    const resolved = this.resolve(use, directory);
    return access === "Read" ? this.judgeRead(use, resolved) : this.judgeWrite(use, resolved);
  }
}

function unclearArguments(
  { program, args, words, argv, part }: Command,
  { compiled, commands }: ShellLine,
): MarkedOutcome | undefined {
  const option = program === "cp" || program === "mv" ? args.find((arg) => arg.startsWith("-")) : undefined;
  if (option !== undefined)
    return { outcome: because("copy-options", option), span: spanOf(words[argv.indexOf(option)] ?? part) };
  const hasTwoTargets = program === "cd" && args.filter((arg) => !arg.startsWith("-")).length > 1;
  // Claude Code would drop a `cd` to where it is, and does not trust a variable to say so.
  const staysByVariable =
    program === "cd" &&
    args[0] === compiled.context.cwd &&
    commands.length === 1 &&
    part.text.includes("$HOME");
  return hasTwoTargets || staysByVariable
    ? { outcome: because("unknown-path", part.text), span: spanOf(part) }
    : undefined;
}

/** With a Read deny or ask in force, only a rule for xargs itself lets it hand files to a reader. */
export function readsThroughXargs(
  compiled: CompiledClaude,
  { program, programAt, argv }: Command,
): StageOutcome | undefined {
  const at =
    program === "xargs" && (hasReadRule(compiled, "deny") || hasReadRule(compiled, "ask"))
      ? launchedAt(argv, programAt)
      : undefined;
  if (at === undefined) return undefined;
  const [launched = "", ...args] = argv.slice(at);
  const takesPaths = launched !== "git" || args[0] === "diff" || args[0] === "grep";
  const reads = takesPaths && pathArgumentsOf(launched, args)?.access === "Read";
  return reads ? because("xargs-read", launched) : undefined;
}

function protectedFirst(one: MarkedOutcome, other: MarkedOutcome): number {
  return Number(isCausedBy(other.outcome, "protected")) - Number(isCausedBy(one.outcome, "protected"));
}

export function checkPaths(line: ShellLine, command: Command, acceptsEdits: boolean): PathResults {
  const { compiled, cd, script } = line;
  const redirects = command.part.redirects.map(redirectUse).filter((use) => use !== undefined);
  const uses = [...redirects, ...argumentUses(command)];
  const unclear = unclearArguments(command, line);
  if (uses.length === 0 && !unclear) return NO_PATHS;

  const check = new PathCheck(compiled, command, cd, acceptsEdits);
  const found: Record<"denials" | "outputs" | "named" | "inputs", MarkedOutcome[]> = {
    denials: [],
    outputs: [],
    named: [],
    inputs: [],
  };
  for (const use of uses) {
    const denial = check.denial(use);
    const outcome = denial ?? check.prompt(use);
    const kind = denial
      ? "denials"
      : !use.isRedirect
        ? "named"
        : use.access === "Edit"
          ? "outputs"
          : "inputs";
    if (outcome) found[kind].push({ outcome, span: spanOf(use.span) });
  }
  const { denials, outputs, named, inputs } = found;
  // Oddity "redirect-hides-protected": output redirects come first, so `touch .git/a > out` prompts only for `out`.
  const prompts = outputs.sort(protectedFirst).concat(unclear ?? [], named.sort(protectedFirst), inputs);
  // The pieces of a pipe are checked without their redirects, which then hide nothing.
  if (!unclear && prompts.length > 1 && script.constructs.some(({ kind }) => kind === "pipeline"))
    prompts.sort(protectedFirst);
  return { denials, prompts, changes: check.changes, matches: check.matches };
}
