import { placesIn } from "../../policy/json-tree";
import { DEFAULT_PLACE } from "../../policy/policy";
import { quoteWord } from "../../shell/bash/quote";
import { resolvePath, type Place } from "../../shell/paths";
import type { RuleList } from "../../trace/trace";
import { prefixGlobs } from "../rule-file/judging";
import { Unreadable, type FileRule, type Reading } from "../rule-file/model";
import { readCalls, type StarlarkCall, type Value } from "./starlark";

export interface CodexRule extends FileRule {
  /** For each leading word of a command, what it may be. */
  readonly pattern: readonly (readonly string[])[];
  /** The file's `host_executable` calls: the paths at which a program counts under its bare name. */
  readonly hosts: ReadonlyMap<string, readonly string[]>;
}

export const DECISION_WORDS: Record<RuleList, string> = { allow: "allow", ask: "prompt", deny: "forbidden" };

const PARAMETERS: Record<string, readonly string[]> = {
  prefix_rule: ["pattern", "decision", "match", "not_match", "justification"],
  host_executable: ["name", "paths"],
  network_rule: ["host", "protocol", "decision", "justification"],
};
const PROTOCOLS = ["http", "https", "https_connect", "http-connect", "socks5_tcp", "socks5_udp"];
const MOST_EXAMPLE_PREFIXES = 24;

type Arguments = Partial<Record<string, Value>>;

function invalid(call: StarlarkCall, message: string): Unreadable {
  return new Unreadable("dropped", message, call);
}

function argumentsOf(call: StarlarkCall): Arguments {
  const names = PARAMETERS[call.name] ?? [];
  if (call.positional.length > names.length) throw invalid(call, `${call.name} has too many arguments.`);
  const free = names.slice(call.positional.length);
  const stray = [...call.named.keys()].find((key) => !free.includes(key));
  if (stray) throw invalid(call, `${call.name} takes no further argument "${stray}".`);
  return Object.fromEntries([...call.positional.map((value, at) => [names[at], value]), ...call.named]);
}

function isWords(value: Value | undefined): value is readonly string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function startsWith({ pattern }: Pick<CodexRule, "pattern">, words: readonly string[]): boolean {
  return pattern.length <= words.length && pattern.every((choices, at) => choices.includes(words[at] ?? ""));
}

/** A rule for the very path comes first. Only without one does `/usr/bin/git` count as `git`. */
export function rulesFor(
  candidatesFor: (program: string) => readonly CodexRule[],
  words: readonly string[],
  place: Place,
): CodexRule[] {
  const [program = "", ...rest] = words;
  const exact = candidatesFor(program).filter((rule) => startsWith(rule, words));
  if (exact.length > 0 || !program.includes("/")) return exact;
  const path = resolvePath(program, place);
  const name = baseName(path);
  return candidatesFor(name).filter(
    (rule) => startsWith(rule, [name, ...rest]) && (rule.hosts.get(name)?.includes(path) ?? true),
  );
}

function patternOf(call: StarlarkCall, pattern: Value | undefined): CodexRule["pattern"] {
  if (typeof pattern !== "object" || pattern.length === 0)
    throw invalid(call, 'pattern should be a list of words, such as ["git", "push"].');
  return pattern.map((item) => {
    if (typeof item === "string") return [item];
    if (isWords(item) && item.length > 0) return item;
    throw invalid(call, "Each item of a pattern should be a word, or a list of words that is not empty.");
  });
}

const EXAMPLE_WORD = /#.*|(?:'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|[^\s'"\\])+/g;
const QUOTING = /'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\([^])/g;

/** An example is split at blanks outside quotes, so `a;b` and `A=1` are plain words. Absent if a quote is left open. */
function exampleWords(example: string): string[] | undefined {
  if (example.replace(EXAMPLE_WORD, "").trim() !== "") return undefined;
  const unquoted = (_: string, single?: string, double?: string, escaped = ""): string =>
    single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped;
  return (example.match(EXAMPLE_WORD) ?? [])
    .filter((word) => !word.startsWith("#"))
    .map((word) => word.replace(QUOTING, unquoted));
}

/** Codex tries a rule's examples as it loads the file. */
function checkExamples(call: StarlarkCall, rule: CodexRule, key: string, examples: Value = []): void {
  if (typeof examples === "string") throw invalid(call, `${key} should be a list of commands.`);
  for (const example of examples) {
    const words = typeof example === "string" ? exampleWords(example) : example;
    if (!isWords(words) || words.length === 0)
      throw invalid(call, `${key} holds an example that is no command.`);
    if (rulesFor(() => [rule], words, DEFAULT_PLACE).length > 0 !== (key === "match"))
      throw invalid(call, `The rule fails its ${key} example "${words.join(" ")}".`);
  }
}

function readHost(call: StarlarkCall): [string, readonly string[]] {
  const { name, paths } = argumentsOf(call);
  if (typeof name !== "string" || name === "" || name.includes("/") || !isWords(paths))
    throw invalid(call, "host_executable takes a program's bare name and a list of paths.");
  if (paths.some((path) => !path.startsWith("/") || baseName(path) !== name))
    throw invalid(call, `Each path should be absolute, and end in /${name}.`);
  return [name, paths.map((path) => resolvePath(path, DEFAULT_PLACE))];
}

/** It decides no command, but a bad one costs the file all of its rules. */
function checkNetworkRule(call: StarlarkCall): void {
  const { host, protocol, decision } = argumentsOf(call);
  const isPlain =
    typeof host === "string" &&
    /^[\w.-]+$/.test(host) &&
    PROTOCOLS.some((known) => known === protocol) &&
    [...Object.values(DECISION_WORDS), "deny"].some((known) => known === decision);
  if (!isPlain) throw new Unreadable("unknown", "This network_rule is not of a form known to load.", call);
}

function prefixesOf(pattern: CodexRule["pattern"]): string[] {
  return pattern.reduce<string[]>(
    (heads, choices) =>
      heads
        .flatMap((head) => choices.map((word) => `${head} ${quoteWord(word)}`.trimStart()))
        .slice(0, MOST_EXAMPLE_PREFIXES),
    [""],
  );
}

export function readRules(text: string, source: string): Reading<CodexRule> {
  const calls = readCalls(text, Object.keys(PARAMETERS));
  const callsOf = (name: string): StarlarkCall[] => calls.filter((call) => call.name === name);
  const hosts = new Map(callsOf("host_executable").map(readHost));
  callsOf("network_rule").forEach(checkNetworkRule);
  const placeOf = placesIn(text);
  const rules = callsOf("prefix_rule").map((call, index): CodexRule => {
    const { decision = "allow", justification = "none", ...given } = argumentsOf(call);
    const pattern = patternOf(call, given.pattern);
    const list = (Object.keys(DECISION_WORDS) as RuleList[]).find((one) => DECISION_WORDS[one] === decision);
    if (!list) throw invalid(call, 'decision should be "allow", "prompt" or "forbidden".');
    if (typeof justification !== "string" || justification.trim() === "")
      throw invalid(call, "justification should be some text.");
    const words = pattern.map((choices) => choices.map(quoteWord).join("|")).join(" ");
    const ref = { text: words, list, source, index, place: `line ${placeOf(call).line}` };
    const rule = { ref, pattern, hosts, globs: prefixesOf(pattern).flatMap(prefixGlobs) };
    checkExamples(call, rule, "match", given.match);
    checkExamples(call, rule, "not_match", given.not_match);
    return rule;
  });
  return { rules, problems: [] };
}
