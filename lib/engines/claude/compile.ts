import { resolvePath } from "../../shell/paths";
import { checkRuleCount } from "../../trace/limits";
import type { Check, Note, RuleRef } from "../../trace/trace";
import { isSuspendedInAuto } from "./rules/auto-suspension";
import { checksFor, type CallKind } from "./checks";
import { CommandIndex } from "./rules/command-index";
import type { CommandPattern } from "./rules/command-pattern";
import { SOURCES, type ClaudeContext, type SettingsTexts, type Source } from "./context";
import { resolveMode, type ModeInForce } from "./settings/mode";
import { parsePathPattern, toPosixPath, type PathPattern } from "./rules/path-pattern";
import { parseRule, tierOf, type ParsedRule } from "./rules/rule";
import { readSettings, type RuleEntry, type SettingsFile, type Switches } from "./settings/settings";

export interface Rule {
  readonly ref: RuleRef;
  readonly source: Source;
  readonly entry: RuleEntry;
  readonly parsed: ParsedRule;
  /** Its position among all rules, by source and then by line. Of equals, the first is named as the winner. */
  readonly order: number;
  /** Why it is not in force. It is still matched, so that a trace can say so. */
  readonly inactive?: string;
}

export interface CommandRule {
  readonly rule: Rule;
  readonly pattern: CommandPattern;
}

export interface PathRule {
  readonly rule: Rule;
  readonly pattern: PathPattern;
}

/** Settings and their context, made ready to decide many calls. */
export interface CompiledClaude {
  /** With its paths resolved. */
  readonly context: ClaudeContext;
  /** From the highest precedence down, dropped files included. */
  readonly files: readonly SettingsFile[];
  readonly rules: readonly Rule[];
  readonly mode: ModeInForce;
  /** The working directory, then the additional ones. */
  readonly directories: readonly string[];
  readonly switches: Switches;
  /** What holds for every verdict: dropped files, and modes that were not granted. */
  readonly notes: readonly Note[];
  readonly checks: Readonly<Record<CallKind, readonly Check[]>>;
  readonly bashRules: CommandIndex<CommandRule>;
  readonly pathRules: Readonly<Record<"Read" | "Edit", readonly PathRule[]>>;
  /** The rules that are matched against a call as a whole. */
  readonly callRules: readonly Rule[];
}

/** A restriction counts from any file that may set it. For a choice, the highest source counts. */
function mergeSwitches(loaded: readonly SettingsFile[]): Switches {
  const outsideRepository = loaded.filter(({ source }) => source !== "project" && source !== "local");
  const managed = loaded.filter(({ source }) => source === "managed");
  const any = (key: keyof Switches, files = loaded): boolean => files.some(({ switches }) => switches[key]);
  const highest = (key: keyof Switches): boolean | undefined =>
    loaded.find(({ switches }) => switches[key] !== undefined)?.switches[key];
  return {
    managedRulesOnly: any("managedRulesOnly", managed),
    withholdAllows: any("withholdAllows", managed),
    disableAuto: any("disableAuto"),
    disableBypass: any("disableBypass"),
    blockReadsOutside: any("blockReadsOutside"),
    blockWritesOutside: any("blockWritesOutside"),
    denyInsteadOfPrompting: any("denyInsteadOfPrompting", outsideRepository),
    classifyAllShell: any("classifyAllShell", outsideRepository),
    sandbox: highest("sandbox"),
    sandboxAutoAllow: highest("sandboxAutoAllow"),
    sandboxAllowsUnsandboxed: highest("sandboxAllowsUnsandboxed"),
  };
}

function noteOnFile({ source, status, problems }: SettingsFile): Note[] {
  const error = problems.find(({ severity }) => severity === "error");
  if (!error) {
    const ignored = problems.filter(({ code }) => code === "misplaced-list");
    return ignored.map(({ line, message }) => ({
      kind: "settings",
      text: `In ${source} settings, line ${line}: ${message}`,
    }));
  }
  const fate = status === "fatal" ? "would refuse to start, because of" : "ignores all of";
  const text = `Claude Code ${fate} the ${source} settings. Line ${error.line}, column ${error.column}: ${error.message}`;
  return [{ kind: "settings", text }];
}

function resolveContext(context: ClaudeContext): ClaudeContext {
  const home = resolvePath(toPosixPath(context.home), { home: "/", cwd: "/" });
  return { ...context, home, cwd: resolvePath(toPosixPath(context.cwd), { home, cwd: home }) };
}

/** Takes files that are read already, for callers that try the same settings in many contexts. */
export function compileFiles(files: readonly SettingsFile[], given: ClaudeContext): CompiledClaude {
  checkRuleCount(files.reduce((count, file) => count + file.rules.length, 0));
  const context = resolveContext(given);
  const loaded = files.filter(({ status }) => status === "loaded");
  const switches = mergeSwitches(loaded);
  const mode = resolveMode(loaded, context);
  const awaitsTrust = (source: Source): boolean => source === "project" && context.untrusted === true;

  function whyInactive(
    { source, status }: SettingsFile,
    { list }: RuleEntry,
    parsed: ParsedRule,
  ): string | undefined {
    if (status !== "loaded") return "its file has an error, so Claude Code ignores the whole file";
    if (switches.managedRulesOnly && source !== "managed")
      return "managed settings permit only their own rules";
    if (list !== "allow") return undefined;
    if (awaitsTrust(source)) return "a project's allow rules wait until the workspace is trusted";
    if (switches.withholdAllows && source === "managed") return "a deny or ask list beside it cannot be read";
    if (mode.usesClassifier && isSuspendedInAuto(parsed, switches.classifyAllShell))
      return "auto mode suspends it as too broad";
    return undefined;
  }

  const rules = files
    .flatMap((file) => file.rules.map((entry) => ({ file, entry })))
    .map(({ file, entry }, order): Rule => {
      const { source } = file;
      const { text, list, line } = entry;
      const parsed = parseRule(text, list);
      const ref = { text, list, source, place: `${source} settings, line ${line}`, tier: tierOf(parsed) };
      return { ref, source, entry, parsed, order, inactive: whyInactive(file, entry, parsed) };
    });

  const bashRules = new CommandIndex<CommandRule>();
  const pathRules = { Read: [] as PathRule[], Edit: [] as PathRule[] };
  const callRules: Rule[] = [];
  for (const rule of rules) {
    const { parsed, ref, source } = rule;
    if (parsed.kind === "dead") continue;
    const isBashPattern = parsed.kind === "command" && parsed.tool === "Bash";
    if (isBashPattern) bashRules.add(parsed.pattern, { rule, pattern: parsed.pattern });
    if (parsed.kind === "path")
      pathRules[parsed.tool === "Read" ? "Read" : "Edit"].push({
        rule,
        pattern: parsePathPattern(parsed.content, ref.list, source, context),
      });
    if (parsed.parameter || (!isBashPattern && parsed.kind !== "path")) callRules.push(rule);
  }

  // Unlike in a rule, `//x` here is taken for a network path, and ignored.
  const additional = loaded
    .flatMap((file) => (awaitsTrust(file.source) ? [] : file.additionalDirectories))
    .filter((directory) => !directory.startsWith("//"));
  const directories = [
    context.cwd,
    ...additional.map((directory) => resolvePath(toPosixPath(directory), context)),
  ];
  const notes = [...files.flatMap(noteOnFile), ...mode.notes];
  const checks = checksFor(context, mode.mode);
  return {
    context,
    files,
    rules,
    mode,
    directories,
    switches,
    notes,
    checks,
    bashRules,
    pathRules,
    callRules,
  };
}

/** Throws an `InputError` past the limits on file size and rule count. */
export function compileClaude(settings: SettingsTexts, context: ClaudeContext): CompiledClaude {
  const files = SOURCES.flatMap((source) =>
    settings[source] === undefined ? [] : [readSettings(settings[source], source)],
  );
  return compileFiles(files, context);
}
