import { RE2JS, RE2JSException, RE2JSSyntaxException } from "re2js";
import { InputError } from "../../trace/input-error";
import { checkRuleCount } from "../../trace/limits";
import type { RuleRef } from "../../trace/trace";
import { HARNESS_LISTS, type HarnessConfig, type HarnessList } from "./config";
import { readPlainRegex, type PlainRegex } from "./plain-regex";
import { searchFor, type Search } from "./regex-search";
import { harnessRules, placeOfRow } from "./rows";

export interface RowProblem {
  readonly list: HarnessList;
  /** Counted from 0. */
  readonly index: number;
  readonly message: string;
}

export interface RegexRule {
  readonly rule: RuleRef;
  readonly search: Search;
}

export interface Lists {
  readonly dangerous: readonly RegexRule[];
  readonly safe: readonly { readonly rule: RuleRef; readonly words: readonly string[] }[];
  readonly allowlist: readonly RegexRule[];
}

const MAX_REGEX_LENGTH = 2000;

function regexProblem(text: string, isPlain = false): string | undefined {
  if (text.trim() === "") return "An empty regex would match every command.";
  if (text.length > MAX_REGEX_LENGTH)
    return `This regex is longer than the limit of ${MAX_REGEX_LENGTH} characters.`;
  // JSON reads "\b" as a backspace, and the pattern would then never match.
  if (text.includes("\b"))
    return "This regex holds a backspace character. In JSON, write a word boundary as \\\\b.";
  try {
    if (!isPlain) RE2JS.compile(text);
    return undefined;
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    if (/\(\?<?[=!]/.test(text))
      return "Lookahead and lookbehind are not supported, because regexes run in linear time.";
    if (/\\([1-9]|k<)/.test(text))
      return "Backreferences are not supported, because regexes run in linear time.";
    return `This is not a valid regex: ${error instanceof RE2JSSyntaxException ? error.getDescription() : error.message}.`;
  }
}

function safeCommandProblem(text: string): string | undefined {
  if (text.trim() === "") return "A safe command cannot be empty.";
  if (/[|&;<>()$`*^"'\\]/.test(text))
    return "A safe command is plain leading words, such as git status. Put a regex on the allowlist.";
  return undefined;
}

/** What is wrong with one entry of a list, if anything. */
export function rowProblem(list: HarnessList, text: string): string | undefined {
  return list === "safeCommands" ? safeCommandProblem(text) : regexProblem(text);
}

function plainRegexesOf({
  dangerousPatterns,
  allowlist,
}: HarnessConfig): Map<string, PlainRegex | undefined> {
  const short = [...dangerousPatterns, ...allowlist].filter((text) => text.length <= MAX_REGEX_LENGTH);
  return new Map(short.map((text) => [text, readPlainRegex(text)]));
}

/** Every invalid entry, by list and row. */
export function listProblems(config: HarnessConfig, plain = plainRegexesOf(config)): RowProblem[] {
  return HARNESS_LISTS.flatMap((list) =>
    config[list].flatMap((text, index) => {
      const message =
        list === "safeCommands"
          ? safeCommandProblem(text)
          : regexProblem(text, plain.get(text) !== undefined);
      return message === undefined ? [] : { list, index, message };
    }),
  );
}

/** Throws an `InputError` that names the invalid rows: skipping a dangerous pattern would open a hole. */
export function compileLists(config: HarnessConfig): Lists {
  checkRuleCount(HARNESS_LISTS.reduce((count, list) => count + config[list].length, 0));
  const plain = plainRegexesOf(config);
  const problems = listProblems(config, plain).map(
    ({ list, index, message }) =>
      `In ${placeOfRow(list, index)} (${config[list][index]?.slice(0, 80)}): ${message}`,
  );
  if (problems.length > 0) throw new InputError(problems.slice(0, 10).join("\n"));
  const rules = harnessRules(config).map(({ text, list, source, place }) => ({ text, list, source, place }));
  const rulesOf = (list: HarnessList): RuleRef[] => rules.filter(({ source }) => source === list);
  const withRegex = (rule: RuleRef): RegexRule => ({
    rule,
    search: searchFor(rule.text, plain.get(rule.text)),
  });
  return {
    dangerous: rulesOf("dangerousPatterns").map(withRegex),
    safe: rulesOf("safeCommands").map((rule) => ({ rule, words: rule.text.trim().split(/\s+/) })),
    allowlist: rulesOf("allowlist").map(withRegex),
  };
}
