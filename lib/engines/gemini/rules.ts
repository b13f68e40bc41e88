import { getStaticTOMLValue, type AST } from "toml-eslint-parser";
import * as z from "zod/mini";
import { ANY } from "../../analysis/patterns/glob";
import { placesIn } from "../../policy/json-tree";
import { validate } from "../../policy/validate";
import { InputError } from "../../trace/input-error";
import type { RuleList } from "../../trace/trace";
import { prefixGlobs } from "../rule-file/judging";
import { Unreadable, type FileProblem, type FileRule, type Reading } from "../rule-file/model";
import { MODES, SHELL_TOOL } from "./names";
import { regexTest, whySkipped } from "./regex";
import { parsePolicyToml, stretchOf, type Stretch } from "./toml";

/** One prefix, or the regex, of a `[[rule]]` that can apply to a shell command in a terminal. */
export interface GeminiRule extends FileRule {
  /** Its tier, with its priority as thousandths. */
  readonly rank: number;
  readonly modes: readonly string[];
  readonly allowsRedirects: boolean;
  readonly prefix?: string;
  /** Tests the call's arguments as JSON. Absent for a rule that matches every command. */
  readonly test?: (json: string) => boolean;
}

const TIERS: Record<string, number> = { user: 4, admin: 5 };
const LISTS = { allow: "allow", ask_user: "ask", deny: "deny" } as const satisfies Record<string, RuleList>;
const oneOrMany = z.union([z.string(), z.array(z.string())], "should be a string or a list of strings");
const PRIORITY = "should be a whole number from 0 to 999";

const ruleSchema = z.object({
  toolName: oneOrMany,
  decision: z.enum(["allow", "ask_user", "deny"]),
  priority: z.custom<number>((value) => Number.isInteger(value) && /^\d{1,3}$/.test(`${value}`), PRIORITY),
  ...z.partial(
    z.object({
      commandPrefix: oneOrMany,
      commandRegex: z.string(),
      argsPattern: z.string(),
      modes: z.array(z.enum(MODES)),
      interactive: z.boolean(),
      subagent: z.string(),
      mcpName: z.string(),
      toolAnnotations: z.record(z.string(), z.unknown()),
      allowRedirection: z.boolean(),
      allow_redirection: z.boolean(),
      denyMessage: z.string(),
      deny_message: z.string(),
    }),
  ).shape,
});
type Written = z.infer<typeof ruleSchema>;

/** The rules as they are written, as `[[rule]]` tables or as one inline list. */
function nodesOf({ body: [top] }: AST.TOMLProgram, name: string): AST.TOMLNode[] {
  return top.body.flatMap((node): AST.TOMLNode[] => {
    if (getStaticTOMLValue(node.key).join(".") !== name) return [];
    return node.type === "TOMLKeyValue" && node.value.type === "TOMLArray" ? node.value.elements : [node];
  });
}

function checked(value: unknown, at: Stretch): Written {
  try {
    return validate(ruleSchema, value, "In this rule");
  } catch (error) {
    throw error instanceof InputError ? new Unreadable("dropped", error.message, at) : error;
  }
}

function isForShell({ toolName, subagent, mcpName, toolAnnotations, interactive }: Written): boolean {
  const isNamed = [toolName].flat().some((name) => name === SHELL_TOOL || name === "*");
  return isNamed && (subagent ?? mcpName ?? toolAnnotations) === undefined && interactive !== false;
}

/** The prefix has to end at a space or a quote, and the comparison is made inside JSON. */
function prefixTest(prefix: string): (json: string) => boolean {
  const start = `{\0"command":${JSON.stringify(prefix).slice(0, -1)}`;
  return (json) => json.startsWith(start) && /^([\s"]|\\")/.test(json.slice(start.length, start.length + 2));
}

function regexOf({ commandPrefix, commandRegex, argsPattern }: Written): string | undefined {
  if (commandPrefix) return undefined;
  return commandRegex ? `"command":"${commandRegex}` : argsPattern || undefined;
}

function complaintsAbout(written: Written, keys: readonly string[]): string[] {
  const { toolName, commandPrefix, commandRegex, argsPattern } = written;
  const ways = [commandPrefix, commandRegex, argsPattern].filter((way) => way !== undefined);
  const regex = regexOf(written);
  const why = regex && whySkipped(regex);
  return [
    ...keys
      .filter((key) => !Object.hasOwn(ruleSchema.shape, key))
      .map((key) => `The key "${key}" is ignored.`),
    why && `This rule is skipped, since its pattern ${why}.`,
    ways.length > 1 && "Only the first of commandPrefix, commandRegex and argsPattern counts.",
    (commandPrefix ?? commandRegex) !== undefined &&
      toolName !== SHELL_TOOL &&
      `A rule for a command should have toolName = "${SHELL_TOOL}".`,
    commandRegex?.startsWith("^") &&
      "A commandRegex is matched inside JSON, so one that begins with ^ never matches.",
    /[^\\]\$$/.test(commandRegex ?? "") &&
      'A commandRegex is matched inside JSON, so end it with " and not with $.',
    [commandPrefix ?? []].flat().some((prefix) => prefix.endsWith(" ")) &&
      "A prefix that ends in a space matches only where a second space or a quote follows.",
  ].filter((complaint) => typeof complaint === "string" && complaint !== "") as string[];
}

function matchersOf(written: Written): (Pick<GeminiRule, "prefix" | "test" | "globs"> & { text: string })[] {
  const { commandPrefix, commandRegex, argsPattern } = written;
  if (commandPrefix)
    return [commandPrefix]
      .flat()
      .map((prefix) => ({ text: prefix, prefix, test: prefixTest(prefix), globs: prefixGlobs(prefix) }));
  const regex = regexOf(written);
  if (regex === undefined) return [{ text: "*", globs: [ANY] }];
  if (whySkipped(regex)) return [];
  const [, words, end] = /^([\w -]*\w)(?![*?{])(")?/.exec(commandRegex ?? "") ?? [];
  const globs = words === undefined ? [] : end ? [words] : prefixGlobs(words);
  return [{ text: `/${commandRegex || argsPattern}/`, test: regexTest(regex), globs }];
}

export function readRules(text: string, source: string): Reading<GeminiRule> {
  const program = parsePolicyToml(text);
  const { rule: values = [], ...others } = getStaticTOMLValue(program);
  const [nodes, placeOf] = [nodesOf(program, "rule"), placesIn(text)];
  if (!Array.isArray(values))
    throw new Unreadable("dropped", "Each rule should begin with [[rule]].", stretchOf(nodes[0]));
  if ("safety_checker" in others)
    throw new Unreadable(
      "unknown",
      "A safety checker is a program with a verdict of its own, which is not modelled.",
      stretchOf(nodesOf(program, "safety_checker")[0]),
    );
  const problems = Object.keys(others).map((key): FileProblem => ({
    kind: "ignored",
    message: `"${key}" is ignored. Each rule should begin with [[rule]].`,
    ...stretchOf(nodesOf(program, key)[0]),
  }));
  const rules: GeminiRule[] = [];
  for (const [number, value] of values.entries()) {
    const at = stretchOf(nodes[number]);
    const written = checked(value, at);
    if ([written.toolName, written.subagent, written.mcpName].flat().includes(""))
      throw new Unreadable("unknown", "This rule has an empty name, which may stop the program.", at);
    for (const message of complaintsAbout(written, Object.keys(value as object)))
      problems.push({ kind: "ignored", message, ...at });
    if (!isForShell(written)) continue;
    const place = `${source === "user" ? "" : `${source} tier, `}line ${placeOf(at).line}, priority ${written.priority}`;
    for (const { text: shown, ...matcher } of matchersOf(written))
      rules.push({
        ...matcher,
        ref: { text: shown, list: LISTS[written.decision], source, index: rules.length, place },
        rank: (TIERS[source] ?? 0) + written.priority / 1000,
        modes: written.modes ?? [],
        allowsRedirects: written.allowRedirection ?? written.allow_redirection ?? false,
      });
  }
  return { rules, problems };
}
