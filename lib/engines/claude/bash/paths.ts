import { resolvePath } from "../../../shell/paths";
import type { Redirect, Span, Word } from "../../../shell/bash/syntax";
import type { Match, Outcome } from "../../../trace/trace";
import { matchOf } from "../rules/call-rules";
import { because, byRule, isCausedBy } from "../causes";
import type { CompiledClaude, Rule } from "../compile";
import { hasReadRule, isInWorkingDirectories, rulesForPath, type Access } from "../rules/path-rules";
import { isOwnFile, isProtected } from "../protected-paths";
import { isDynamic, type Command } from "./command";
import type { DirectoryChange } from "./directory";
import { firstFound, type Obstacle } from "./obstacle";
import type { Line } from "./part";
import { pathArgumentsOf } from "./path-arguments";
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
}

export interface PathFindings {
  readonly denial?: Obstacle;
  /** A prompt that no rule for the command can lift. */
  readonly prompt?: Obstacle;
  /** A file inside the working directories that it changes, which an allow rule for the command does cover. */
  readonly changes?: string;
  readonly matches: readonly Match[];
}

const NOTHING: PathFindings = { matches: [] };
const WILDCARD = /[*?]|\[.*\]/;

/** A path with a wildcard, even a quoted one, is judged by the folder before it. */
function fixedPart(use: Use, resolved: string): string {
  return WILDCARD.test(use.path) ? resolved.replace(/\/[^/]*[*?[].*/s, "") || "/" : resolved;
}

function redirectUse({ operator, target }: Redirect): Use[] {
  if (!target || operator === "<<<" || target.value === "/dev/null") return [];
  if (operator.endsWith("&") && /^(\d+|-)$/.test(target.value)) return [];
  const access = operator.startsWith("<") ? "Read" : "Edit";
  return [
    { path: target.value, access, deniedBy: [access], span: target, isRedirect: true, isDynamic: false },
  ];
}

function argumentUses({ program, args, argv, words, part }: Command): Use[] {
  const { access = "Read", paths = [] } = pathArgumentsOf(program, args) ?? {};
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
      isDynamic: word !== undefined && isDynamic(word) && /[$`]/.test(path),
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
    private readonly change: DirectoryChange | undefined,
    private readonly acceptsEdits: boolean,
  ) {}

  private resolve({ path }: Use, cwd = this.compiled.context.cwd): string {
    return resolvePath(path, { home: this.compiled.context.home, cwd });
  }

  private ruleFor(access: Access, path: string, list: "deny" | "allow"): Rule | undefined {
    const rules = rulesForPath(this.compiled, access, path).filter(({ ref }) => ref.list === list);
    this.matches.push(...rules.map((rule) => matchOf(rule, "safety")));
    return rules.find(({ inactive }) => inactive === undefined);
  }

  denial(use: Use): Obstacle | undefined {
    if (use.access === "Edit" && WILDCARD.test(use.path)) return undefined;
    const isMove = this.change?.moves.includes(this.command);
    if (use.deniedBy.every((access) => this.compiled.pathRules[access].length === 0)) return undefined;
    const paths = [
      this.resolve(use),
      ...(this.change?.target && !isMove ? [this.resolve(use, this.change.target)] : []),
    ].map((path) => fixedPart(use, path));
    const rule = firstFound(use.deniedBy, (access) =>
      firstFound(paths, (path) => this.ruleFor(access, path, "deny")),
    );
    return rule && { outcome: byRule(rule.ref, "safety", use.path), span: use.span };
  }

  private isUnplaced({ access, path, isRedirect }: Use): boolean {
    const { change, command } = this;
    if (!change || change.moves.includes(command) || change.directoryOf(command, access === "Edit"))
      return false;
    return access === "Edit" || (!/^[/~]/.test(path) && (isRedirect || hasReadRule(this.compiled, "deny")));
  }

  private judgeRead(use: Use, path: string): Outcome | undefined {
    const { compiled } = this;
    const fixed = fixedPart(use, path);
    if (isInWorkingDirectories(compiled, fixed) || isOwnFile(fixed, "Read", compiled.context))
      return undefined;
    return this.ruleFor("Read", fixed, "allow") ? undefined : because("outside-read", fixed);
  }

  private judgeWrite(use: Use, path: string): Outcome | undefined {
    const { compiled } = this;
    if (isOwnFile(path, "Edit", compiled.context)) return undefined;
    if (isProtected(path)) return because("protected", path);
    if (use.isRedirect && use.path.startsWith("~")) return because("unknown-path", use.path);
    if (this.ruleFor("Edit", path, "allow")) return undefined;
    if (!isInWorkingDirectories(compiled, path)) return because("outside-write", path);
    if (this.acceptsEdits) return undefined;
    if (use.isRedirect) return because("redirect", use.path);
    this.changes ??= use.path;
    return undefined;
  }

  prompt(use: Use): Outcome | undefined {
    const { path, access, isRedirect } = use;
    const { change, command } = this;
    if (this.isUnplaced(use)) return because("cd-unknown", path);
    if (use.isDynamic) return access === "Edit" ? because("unknown-path", path) : undefined;
    const climbsBack = path.includes("..") && /(^|\/)(?!\.\.?\/)[^/]+\/(.*\/)?\.\.(\/|$)/.test(path);
    if (climbsBack || /[$`]|^~[^/]|^\/dev\/(tcp|udp)\//.test(path)) return because("unknown-path", path);
    if (WILDCARD.test(path) && (access === "Edit" || isRedirect))
      return because(isRedirect ? "unknown-path" : "wildcard-write", path);
    const directory = change?.moves.includes(command)
      ? undefined
      : change?.directoryOf(command, access === "Edit");
    const resolved = this.resolve(use, directory);
    return access === "Read" ? this.judgeRead(use, resolved) : this.judgeWrite(use, resolved);
  }

  firstPrompt(uses: readonly Use[]): Obstacle | undefined {
    const prompts = uses.flatMap((use) => {
      const outcome = this.prompt(use);
      return outcome ? [{ outcome, span: use.span }] : [];
    });
    return prompts.find(({ outcome }) => isCausedBy(outcome, "protected")) ?? prompts[0];
  }
}

function unclearArguments({ program, args, words, argv, part }: Command): Obstacle | undefined {
  const option = program === "cp" || program === "mv" ? args.find((arg) => arg.startsWith("-")) : undefined;
  if (option !== undefined)
    return { outcome: because("copy-options", option), span: words[argv.indexOf(option)] ?? part };
  const hasTwoTargets = program === "cd" && args.filter((arg) => !arg.startsWith("-")).length > 1;
  return hasTwoTargets ? { outcome: because("unknown-path", part.text), span: part } : undefined;
}

/** With a Read deny or ask in force, only a rule for xargs itself lets it hand files to a reader. */
export function readsThroughXargs(
  compiled: CompiledClaude,
  { program, programAt, argv, part }: Command,
): Obstacle | undefined {
  const at =
    program === "xargs" && (hasReadRule(compiled, "deny") || hasReadRule(compiled, "ask"))
      ? launchedAt(argv, programAt)
      : undefined;
  const reads = at !== undefined && pathArgumentsOf(argv[at] ?? "", argv.slice(at + 1))?.access === "Read";
  return reads ? { outcome: because("xargs-read", argv[at]), span: part } : undefined;
}

export function checkPaths(line: Line, command: Command): PathFindings {
  const { compiled } = line;
  const redirects = command.part.redirects.flatMap(redirectUse);
  const named = argumentUses(command);
  const unclear = unclearArguments(command);
  if (redirects.length + named.length === 0 && !unclear) return NOTHING;
  const [inputs, outputs] = (["Read", "Edit"] as const).map((kind) =>
    redirects.filter(({ access }) => access === kind),
  ) as [Use[], Use[]];
  const check = new PathCheck(compiled, command, line.change, line.acceptsEdits);
  const denial = firstFound([...redirects, ...named], (use) => check.denial(use));
  const prompt = denial
    ? undefined
    : (check.firstPrompt(outputs) ?? unclear ?? check.firstPrompt([...named, ...inputs]));
  return { denial, prompt, changes: check.changes, matches: check.matches };
}
