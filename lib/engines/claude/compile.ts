import { resolvePath } from "../../shell/paths";
import { checkRuleCount } from "../../trace/limits";
import { remembered } from "../../trace/remembered";
import type { Note, RuleList } from "../../trace/trace";
import type { CompiledClaude, Rule, Setup } from "./compiled";
import { whySuspendedInAuto } from "./rules/auto-suspension";
import { checksFor } from "./decide";
import { CommandIndex } from "./rules/command-index";
import { awaitsTrust, projectOf, type ClaudeContext, type SettingsTexts, type Source } from "./context";
import { Links } from "./links";
import { allFilesOf, nameOf } from "./settings/all-files";
import { resolveMode } from "./settings/mode";
import { pathPatternsOf } from "./rules/path-pattern";
import { parseRule, tierOf, type ParsedRule } from "./rules/rule";
import { mergeSandbox } from "./sandbox/settings";
import { readSettings, type RuleEntry, type SettingsFile, type Switches } from "./settings/settings";
import { isOnDrive, isWindowsPath, resolveAnyPath, toPosixPath } from "./windows-paths";

/** The files of one source are merged into one, so a higher file can turn off what a lower one turned on. */
function withinSource(file: SettingsFile, index: number, loaded: readonly SettingsFile[]): SettingsFile {
  const lifted = loaded
    .slice(0, index)
    .flatMap(({ source, switchedOff = [] }) => (source === file.source ? switchedOff : []));
  return {
    ...file,
    switches: { ...file.switches, ...Object.fromEntries(lifted.map((key) => [key, false])) },
  };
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

function noteOnFile(file: SettingsFile): Note[] {
  const { status, problems } = file;
  const error = problems.find(({ severity }) => severity === "error");
  if (!error) {
    const ignored = problems.filter(({ code }) => code === "misplaced-list");
    return ignored.map(({ line, message }) => ({
      kind: "settings",
      text: `In ${nameOf(file)}, line ${line}: ${message}`,
    }));
  }
  const fate = status === "fatal" ? "would refuse to start, because of" : "ignores all of";
  const text = `Claude Code ${fate} the ${nameOf(file)}. Line ${error.line}, column ${error.column}: ${error.message}`;
  return [{ kind: "settings", text }];
}

function resolveContext({ movedTo, ...context }: ClaudeContext): ClaudeContext {
  const home = resolvePath(toPosixPath(context.home), { home: "/", cwd: "/" });
  const cwd = resolvePath(toPosixPath(context.cwd), { home, cwd: home });
  const moved = movedTo && { project: cwd, cwd: resolveAnyPath(movedTo, { home, cwd }) };
  return { ...context, home, cwd, ...moved };
}

/** What a rule needs to know of the file that holds it. */
type RuleFile = Pick<SettingsFile, "source" | "path" | "status" | "switches">;

function whyInactive(
  { context, mode, switches }: Setup,
  { source, status, switches: own }: RuleFile,
  { list }: RuleEntry,
  parsed: ParsedRule,
): string | undefined {
  if (status !== "loaded") return "its file has an error, so Claude Code ignores the whole file";
  if (switches.managedRulesOnly && source !== "managed")
    return "managed settings permit only their own rules";
  if (list !== "allow") return undefined;
  if (awaitsTrust(source, context))
    return `a ${source === "local" ? "shared local file" : source}'s allow rules wait until the workspace is trusted`;
  if (own.withholdAllows && source === "managed") return "a deny or ask list beside it cannot be read";
  return mode.usesClassifier ? whySuspendedInAuto(parsed, switches.classifyAllShell) : undefined;
}

/** A history is judged by the same files in many folders and modes. */
const parsedEntries = new WeakMap<RuleEntry, ParsedRule>();

function compileRule(setup: Setup, file: RuleFile, entry: RuleEntry, order: number): Rule {
  const { source, path } = file;
  const { text, list, line } = entry;
  const parsed = remembered(parsedEntries, entry, () => parseRule(text, list));
  const ref = {
    text,
    list,
    source,
    place: `${nameOf(file)}, line ${line}`,
    tier: tierOf(parsed),
    ...(path && { file: path }),
  };
  return { ref, source, entry, parsed, order, inactive: whyInactive(setup, file, entry, parsed) };
}

type RuleIndexes = Pick<CompiledClaude, "bashRules" | "pathRules" | "callRules">;

/** Sorts the rules by what they are matched against, on top of those in `base`. */
function indexRules(rules: readonly Rule[], setup: Setup, base?: RuleIndexes): RuleIndexes {
  const bashRules = new CommandIndex(base?.bashRules);
  const pathRules = { Read: [...(base?.pathRules.Read ?? [])], Edit: [...(base?.pathRules.Edit ?? [])] };
  const callRules = [...(base?.callRules ?? [])];
  for (const rule of rules) {
    const { parsed, ref, source } = rule;
    if (parsed.kind === "dead") continue;
    const isBashPattern = parsed.kind === "command" && parsed.tool === "Bash";
    if (isBashPattern) bashRules.add(parsed.pattern, { rule, pattern: parsed.pattern });
    if (parsed.kind === "path")
      pathRules[parsed.tool === "Read" ? "Read" : "Edit"].push(
        ...pathPatternsOf(parsed.content, ref.list, source, setup).map((pattern) => ({ rule, pattern })),
      );
    if (parsed.parameter || (!isBashPattern && parsed.kind !== "path")) callRules.push(rule);
  }
  return { bashRules, pathRules, callRules };
}

/** The directories that these files add, whether or not they exist. */
export function additionalDirectoriesIn(files: readonly SettingsFile[], context: ClaudeContext): string[] {
  // Oddity "double-slash-directory": unlike in a rule, `//x` here is taken for a network path, and ignored.
  return files
    .flatMap((file) => file.additionalDirectories)
    .filter((one) => !one.startsWith("//"))
    .map((directory) => resolveAnyPath(directory, { ...context, cwd: projectOf(context) }));
}

function directoriesOf(files: readonly SettingsFile[], { context, links }: Setup): string[] {
  const existing = additionalDirectoriesIn(files, context).filter(
    (directory) => !context.machine?.missingDirectories?.includes(directory),
  );
  return [projectOf(context), ...existing].flatMap((directory) => links.spellingsOf(directory));
}

function namesDrive({ parsed: { kind, content } }: Rule): boolean {
  return (
    kind === "path" && (isWindowsPath(content) || (content.startsWith("//") && isOnDrive(content.slice(1))))
  );
}

/** Takes files that are read already, for callers that try the same settings in many contexts. */
export function compileFiles(files: readonly SettingsFile[], given: ClaudeContext): CompiledClaude {
  checkRuleCount(files.reduce((count, file) => count + file.rules.length, 0));
  const context = resolveContext(given);
  const loaded = files.filter(({ status }) => status === "loaded").map(withinSource);
  const setup = {
    context,
    links: new Links(context.machine),
    mode: resolveMode(loaded, context),
    switches: mergeSwitches(loaded),
    sandbox: mergeSandbox(loaded, isOnDrive(context.cwd)),
  };
  let order = 0;
  const rules = files.flatMap((file) => file.rules.map((entry) => compileRule(setup, file, entry, order++)));

  const directories = directoriesOf(
    loaded.filter(({ source }) => !awaitsTrust(source, context)),
    setup,
  );
  const ownDirectories = directoriesOf(
    loaded.filter(({ source }) => source !== "project" && !awaitsTrust(source, context)),
    setup,
  );
  const isForWindows = isOnDrive(context.cwd) || isOnDrive(context.home) || rules.some(namesDrive);
  const notes = [...files.flatMap(noteOnFile), ...setup.mode.notes];
  return {
    ...setup,
    files,
    rules,
    directories,
    ownDirectories,
    isForWindows,
    notes,
    checks: checksFor(setup),
    ...indexRules(rules, setup),
  };
}

/** The same settings with more rules, as if they stood in these sources. It costs little however large the policy. */
export function withRules(
  compiled: CompiledClaude,
  added: readonly { source: Source; list: RuleList; text: string }[],
): CompiledClaude {
  const nowhere = { index: 0, offset: 0, length: 0, line: 0, column: 0 };
  const rules = added.map(({ source, list, text }, index) =>
    compileRule(
      compiled,
      { source, status: "loaded", switches: compiled.switches },
      { ...nowhere, list, text },
      compiled.rules.length + index,
    ),
  );
  return {
    ...compiled,
    rules: compiled.rules.concat(rules),
    ...indexRules(rules, compiled, compiled),
  };
}

/** The same settings without the rules that fail the test. */
export function withOnlyRules(compiled: CompiledClaude, isKept: (rule: Rule) => boolean): CompiledClaude {
  const { rules, bashRules, pathRules, callRules } = compiled;
  const isOfKept = ({ rule }: { readonly rule: Rule }): boolean => isKept(rule);
  return {
    ...compiled,
    rules: rules.filter(isKept),
    bashRules: new CommandIndex(bashRules, isOfKept),
    pathRules: { Read: pathRules.Read.filter(isOfKept), Edit: pathRules.Edit.filter(isOfKept) },
    callRules: callRules.filter(isKept),
  };
}

/** Throws an `InputError` past the limits on file size and rule count. */
export function compileClaude(settings: SettingsTexts, context: ClaudeContext): CompiledClaude {
  const files = allFilesOf({ settings }).map(({ text, source }) => readSettings(text, source));
  return compileFiles(files, context);
}
