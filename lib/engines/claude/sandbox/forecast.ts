import { classify } from "../../../effects/classify";
import type { Touch } from "../../../effects/touched";
import { isWithin, resolvePath } from "../../../shell/paths";
import { bashCall, subjectOf } from "../../../trace/call";
import { sentence, type Sentence } from "../../../trace/sentence";
import type { Trace } from "../../../trace/trace";
import { isDynamic } from "../bash/command";
import { bashFactsOf } from "../bash/facts";
import { pathArgumentsOf } from "../bash/path-arguments";
import { isReadOnly } from "../bash/read-only";
import { readShellLine, type ShellLine } from "../bash/shell-line";
import type { CompiledClaude } from "../compiled";
import { matchesHost } from "../rules/call-rules";
import { matchesPath, parsePathPattern } from "../rules/path-pattern";
import { isInWorkingDirectories, rulesForPath, type Access } from "../rules/path-rules";
import { whyOutside } from "./approval";
import type { SandboxList } from "./settings";
import { whyNotVouched } from "./vouching";

// What the sandbox does once a command runs. No command was run inside it, so this follows the documentation.

export const HOST = /^(?:-\S*=)?(?:https?:\/\/(?:[^/@\s]*@)?|git@)([\w.-]+)/;
export const LOOPBACK = /^(localhost|127\.[\d.]+)$/;
/** Devices, and the folder that the sandbox gives commands for their temporary files. */
const ALWAYS_WRITABLE = /^\/dev\/|^(\/private)?\/tmp\/claude/;
const MOST_NAMED = 3;

/** The longest entry that covers the path. Unlike in a rule, one leading slash is the root of the disk. */
function entryFor({ sandbox, context }: CompiledClaude, list: SandboxList, path: string): string | undefined {
  const covering = sandbox.lists[list].filter(({ text, source }) => {
    const anchored = /^[/~]/.test(text) ? text.replace(/^\/+/, "//") : `/${text.replace(/^\.(\/|$)/, "")}`;
    const pattern = parsePathPattern(anchored === "~" ? "~/" : anchored, "deny", source, context);
    return pattern.glob === "/" ? isWithin(path, pattern.base) : matchesPath(pattern, path);
  });
  return covering.map(({ text }) => text).sort((one, other) => other.length - one.length)[0];
}

function ruleFor(compiled: CompiledClaude, access: Access, list: string, path: string): string | undefined {
  return rulesForPath(compiled, access, path).find(({ ref, inactive }) => ref.list === list && !inactive)?.ref
    .text;
}

function whyBlocked(compiled: CompiledClaude, { access, path }: Touch): Sentence | undefined {
  const under = (text: string | undefined): Sentence | undefined =>
    text === undefined ? undefined : ["is under ", { code: text }];
  if (access === "read")
    return entryFor(compiled, "filesystem.allowRead", path) === undefined
      ? under(entryFor(compiled, "filesystem.denyRead", path) ?? ruleFor(compiled, "Read", "deny", path))
      : undefined;
  const isWritable =
    isInWorkingDirectories(compiled, path) ||
    ALWAYS_WRITABLE.test(path) ||
    (entryFor(compiled, "filesystem.allowWrite", path) ?? ruleFor(compiled, "Edit", "allow", path)) !==
      undefined;
  return (
    under(entryFor(compiled, "filesystem.denyWrite", path) ?? ruleFor(compiled, "Edit", "deny", path)) ??
    (isWritable ? undefined : sentence("is outside the working directories and `allowWrite`"))
  );
}

/** The files that the catalogue knows the line to touch, and those that Claude Code itself checks. */
function touchesOf({ compiled: { context }, commands, cd, text }: ShellLine): Touch[] {
  const named = (cd ? [] : commands).flatMap(({ program, args, words }) => {
    const { access, paths = [] } =
      words.some(isDynamic) || program === "cp" ? {} : (pathArgumentsOf(program, args) ?? {});
    return paths.map((path): Touch => ({
      access: access === "Read" ? "read" : "edit",
      path: resolvePath(path, context),
      isKnown: true,
    }));
  });
  const all = [...classify(bashCall(text), context).flatMap(({ touches }) => touches), ...named];
  return [...new Map(all.map((touch) => [touch.path, touch])).values()];
}

function blockedFiles(line: ShellLine): Sentence[] {
  return (line.compiled.sandbox.guardsFiles ? touchesOf(line) : []).flatMap((touch): Sentence[] => {
    const why = touch.isKnown && whyBlocked(line.compiled, touch);
    return why
      ? [[`blocks this ${touch.access === "read" ? "read" : "write"}: `, { code: touch.path }, " ", ...why]]
      : [];
  });
}

function stoppedHosts({ compiled: { sandbox, rules }, commands }: ShellLine): Sentence[] {
  const domainsOf = (list: "allow" | "deny"): string[] => [
    ...sandbox.lists[list === "allow" ? "network.allowedDomains" : "network.deniedDomains"].map(({ text }) =>
      text.replace(/:\d+$/, ""),
    ),
    ...rules.flatMap(({ parsed, ref, source, inactive }) => {
      const counts =
        ref.list === list &&
        !inactive &&
        (list === "deny" || source === "managed" || !sandbox.hasManagedDomainsOnly);
      return parsed.kind === "domain" && counts ? parsed.host : [];
    }),
  ];
  const hosts = commands
    .flatMap((command) => (isReadOnly(command) ? [] : command.args))
    .flatMap((arg) => HOST.exec(arg)?.[1]?.toLowerCase() ?? []);
  return [...new Set(hosts)].flatMap((host): Sentence[] => {
    const isIn = (list: "allow" | "deny"): boolean =>
      domainsOf(list).some((domain) => matchesHost(domain, host));
    if (isIn("deny")) return [sentence("blocks the connection to {}, a denied domain", host)];
    if (isIn("allow") || LOOPBACK.test(host)) return [];
    const fate = sandbox.hasManagedDomainsOnly ? "blocks" : "holds up";
    return [
      sentence(
        `${fate} the connection to {}, which is outside \`allowedDomains\`${sandbox.hasManagedDomainsOnly ? "" : ", until that is approved"}`,
        host,
      ),
    ];
  });
}

/** What a sandbox that is on means for this call, beyond its verdict. */
export function sandboxForecast(compiled: CompiledClaude, trace: Trace): Sentence[] {
  const { call, outcome } = trace;
  if (!compiled.sandbox.isOn || outcome.decision === "deny") return [];
  if (call.tool === "Read" && entryFor(compiled, "filesystem.denyRead", subjectOf(call)) !== undefined)
    return [
      sentence(
        "The sandbox's `denyRead` binds only commands. To keep the Read tool out, add a `Read(…)` deny rule.",
      ),
    ];
  if (call.tool !== "Bash" && call.tool !== "Monitor") return [];

  const line = readShellLine(compiled, subjectOf(call));
  const facts = bashFactsOf(line, call, [], false);
  const outside = whyOutside(facts);
  if (outside) return [sentence(`It runs outside the sandbox, since ${outside}.`)];
  const whyNot =
    compiled.sandbox.approves && outcome.decision === "ask" && !outcome.rule && whyNotVouched(facts);
  const start = outcome.decision === "allow" ? "It runs unasked, but" : "If it runs,";
  return [
    ...(whyNot ? [sentence(`The sandbox does not spare it the prompt, since ${whyNot}.`)] : []),
    ...[...blockedFiles(line), ...stoppedHosts(line)]
      .slice(0, MOST_NAMED)
      .map((stop) => [`${start} the sandbox `, ...stop, ". That follows the documentation."]),
  ];
}
