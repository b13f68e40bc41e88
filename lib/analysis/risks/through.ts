import { programNamed } from "../../effects/catalogue";
import { classify, effectsOf } from "../../effects/classify";
import { isRiskyAction } from "../../effects/effect";
import { wrappedWords } from "../../effects/launchers";
import type { Program, Use } from "../../effects/program";
import { namesIn, valuesIn } from "../../effects/reading";
import type { RunActions } from "../../effects/run-actions";
import { commandOf, joined, showingsOf, spellingsOf, stockCalls, type Spelling } from "../../effects/spell";
import { isConditional } from "../../effects/uses";
import { DEFAULT_PLACE } from "../../policy/policy";
import { parseShell } from "../../shell/bash/parse";
import { quoteWord } from "../../shell/bash/quote";
import { callOf, commandLanguageOf, subjectOf, type Call } from "../../trace/call";
import { remembered } from "../../trace/remembered";
import { locateSegments } from "../../trace/wildcard";
import { MAX_EXAMPLE_LENGTH } from "../examples/samples";
import { ANY, headOf, type Glob } from "../patterns/glob";

// The stock spellings miss a rule such as `git -C /srv/app push origin *`. So each pattern is also continued
// with what the catalogue knows of its program. These are only candidates: whoever uses one classifies it.

export interface CommandPattern {
  readonly tool: string;
  readonly glob: Glob;
}

/** Where to search a policy for risks. */
export interface Reach {
  readonly patterns: readonly CommandPattern[];
  /** Calls that its other rules name, such as those for paths. */
  readonly calls: readonly Call[];
  /** Whether files may be in reach of commands that no pattern names. */
  readonly bearsOnFiles?: boolean;
}

/** What is put into a pattern besides the spellings of its own program. */
export interface Probes {
  /** Commands, for a pattern that ends where another command begins. */
  readonly commands: readonly string[];
  /** Paths, for a program that puts files out. */
  readonly files: readonly string[];
}

export const USUAL_PROBES: Probes = {
  commands: ["sh /tmp/script.sh", "rm -r src"],
  files: ["~/.ssh/id_rsa", ".env"],
};

/** How many of the entry's words are typed already. Absent when what is typed is another subcommand. */
function typedOf(words: readonly string[], typed: readonly string[]): number | undefined {
  const count = Math.min(words.length, typed.length);
  return words.slice(0, count).every((word, at) => word === typed[at]) ? count : undefined;
}

function tailsOfSpelling({ use, lead, words, rest, trigger }: Spelling, typed: readonly string[]): string[] {
  const count = typedOf(words, typed);
  if (count === undefined || (lead && typed.length > 0)) return [];
  if (typed.length <= words.length) return [joined(lead, ...words.slice(count), rest)];
  // The pattern has operands of its own, so only what makes the difference is added.
  return isConditional(use) || rest.includes("{}") ? [trigger ?? rest] : [];
}

/** `delete-example` for `aws sqs *`, which no written example may begin with. */
function tailsOfVerbs({ words }: Use): string[] {
  const verbs = words.startsWith("*") ? (namesIn(words).at(-1)?.split("|") ?? []) : [];
  return verbs.slice(0, 2).map((verb) => verb.replaceAll("*", "example"));
}

function tailsOfLauncher(use: Use, typed: readonly string[], { commands }: Probes): string[] {
  if (!use.starts || (use.option && !use.starts.isScript)) return [];
  const words = namesIn(use.words).map(
    (word) => word.split("|").find((one) => typed.includes(one)) ?? word.split("|")[0] ?? "",
  );
  const count = typedOf(words, typed);
  if (count === undefined) return [];
  const { isScript, isAfterDashes, skips = 0 } = use.starts;
  const own =
    typed.length < words.length + skips
      ? [use.example ?? ""].flat()[0]?.split(" ").slice(0, skips).join(" ")
      : "";
  const before = joined(
    ...words.slice(count),
    use.option,
    isAfterDashes ? "--" : own?.startsWith("-") ? "alpine" : own,
  );
  return commands.flatMap((command) => {
    const handed = isScript ? quoteWord(command) : command;
    return typed.length >= words.length + skips ? [handed, joined(before, handed)] : [joined(before, handed)];
  });
}

const MOST_REMEMBERED = 5_000;

/** Each guarantee continues the same patterns with probes of its own, so what needs no probe is worked out once. */
function once<Value>(): (key: string, workOut: () => Value) => Value {
  const memory = new Map<string, Value>();
  return (key, workOut) => {
    if (memory.size > MOST_REMEMBERED) memory.clear();
    return remembered(memory, key, workOut);
  };
}

const stockTails = once<readonly string[]>();

function tailsOf(program: Program, typed: readonly string[], probes: Probes): string[] {
  const risky = program.uses.filter(isRiskyAction);
  const showings = showingsOf(program).flatMap((showing) => tailsOfSpelling(showing, typed));
  return [
    ...stockTails(JSON.stringify([program.names, typed]), () =>
      spellingsOf(program).flatMap((one) => tailsOfSpelling(one, typed)),
    ),
    ...(typed.length > 0 ? risky.flatMap(tailsOfVerbs) : []),
    ...program.uses.flatMap((use) => tailsOfLauncher(use, typed, probes)),
    ...probes.files.flatMap((file) => showings.map((tail) => tail.replace("{}", () => file))),
    // A person's own guarantee names a command, which may be of this very program.
    ...probes.commands.flatMap((command) => {
      const [name = "", ...words] = command.split(" ");
      const rest = words.filter((word) => !typed.includes(word)).join(" ");
      return programNamed(name) === program ? rest : [];
    }),
  ];
}

const lastRuns = once<RunActions | false>();

function lastRunOf(tool: string, start: string): RunActions | false {
  return lastRuns(
    `${tool} ${start}`,
    () =>
      classify(callOf(tool, start), DEFAULT_PLACE)
        .findLast(({ runs }) => runs.length > 0)
        ?.runs.at(-1) ?? false,
  );
}

/** What can follow `start`, which ends between two words. */
function continuationsOf(tool: string, start: string, probes: Probes): string[] {
  const last = lastRunOf(tool, start);
  if (!last) return [...probes.commands];
  const { reading, run } = last;
  if (!reading)
    return probes.commands.flatMap((command) =>
      command.startsWith(`${run.program} `) ? command.slice(run.program.length + 1) : [],
    );
  // In `ssh host ls *` the wildcard continues `ls`, where a `;` in quotes begins another command.
  const typed = valuesIn(reading.operands).slice(
    0,
    wrappedWords(run).length > 0 ? -wrappedWords(run).length : undefined,
  );
  return tailsOf(reading.program, typed, probes);
}

function openQuoteOf(head: string): string {
  const message = /["']/.test(head) ? (parseShell(head).errors[0]?.message ?? "") : "";
  return message.includes("single quote") ? "'" : message.includes("double quote") ? '"' : "";
}

/** Commands that begin as `head` does, the plainest first. */
function continued(tool: string, head: string, probes: Probes): string[] {
  const quote = openQuoteOf(head);
  const start = quote
    ? `${head}example${quote} `
    : /[/=:@.-]$/.test(head)
      ? `${head}example `
      : `${head.trimEnd()} `;
  return [
    `${start}example`,
    ...(quote ? probes.commands.map((command) => head + command + quote) : []),
    ...continuationsOf(tool, start, probes).map((tail) => (start + tail).trimEnd()),
  ];
}

let riskyStock: readonly Call[] | undefined;

/** Every stock spelling of everything risky. */
export function riskyCalls(): readonly Call[] {
  return (riskyStock ??= stockCalls().flatMap(({ call, use }) => (isRiskyAction(use) ? call : [])));
}

/** A command such as `python3 -` does what it is fed, so even an exact rule for it is broad. */
function runsItsInput(tool: string, command: string): boolean {
  return (
    /^\S+( -s?)?$/.test(command) && effectsOf(callOf(tool, command), DEFAULT_PLACE).includes("runs-anything")
  );
}

const riskyByProgram = once<readonly string[]>();

/** The risky spellings of the program that `head` names. Its wildcard may begin inside a word, as in `git pu*` and `py*`. */
function riskyStockNear(tool: string, head: string): readonly string[] {
  const name = head.includes(" ") ? head.slice(0, head.indexOf(" ")) : undefined;
  return riskyByProgram(name === undefined ? tool : `${tool} ${name}`, () => {
    if (name === undefined)
      return riskyCalls().flatMap((call) =>
        call.tool === tool || tool === "PowerShell" ? subjectOf(call) : [],
      );
    const program = programNamed(name, commandLanguageOf(tool));
    return program
      ? spellingsOf(program).flatMap((one) => (isRiskyAction(one.use) ? commandOf(name, one) : []))
      : [];
  });
}

function commandsThrough({ tool, glob }: CommandPattern, probes: Probes): string[] {
  const head = headOf(glob);
  if (head === glob) return [glob, ...(runsItsInput(tool, glob) ? [`cat downloaded.txt | ${glob}`] : [])];
  const after = glob
    .slice(head.length + 1)
    .replace(/ ?\0$/, "")
    .replaceAll(ANY, "example");
  const stock = riskyStockNear(tool, head).filter((command) => command.startsWith(head));
  const inFirst =
    head === ""
      ? probes.commands.flatMap((command) => [command, `bash -c ${quoteWord(command)}`])
      : continued(tool, head, probes);
  const inLast =
    after !== "" && glob.endsWith(ANY)
      ? continued(tool, glob.slice(0, -1).replaceAll(ANY, "example"), probes)
      : [];
  // Rules that take the place of `gh api * -f *` must not count on the endpoint coming first.
  const afterOption = after !== "" && head.endsWith(" ") ? continued(tool, `${head}--verbose `, probes) : [];
  const all = [
    ...(after === ""
      ? inFirst
      : inFirst.flatMap((command) => [
          command,
          command + after,
          `${command} ${after.trimStart()}`,
          `${command}${after} example`,
        ])),
    ...inLast,
    ...stock,
    ...afterOption,
  ];
  const segments = glob.split(ANY);
  return [...new Set(all.filter((command) => locateSegments(segments, command)))];
}

const known = new WeakMap<Probes, ReturnType<typeof once<readonly Call[]>>>();

/** Calls that the pattern matches, the plainest first, with every risky one that the catalogue can spell. */
export function callsThrough(pattern: CommandPattern, probes = USUAL_PROBES): readonly Call[] {
  const { tool, glob } = pattern;
  if (glob.length > MAX_EXAMPLE_LENGTH) return [];
  return remembered(
    known,
    probes,
    once<readonly Call[]>,
  )(`${tool} ${glob}`, () => commandsThrough(pattern, probes).map((command) => callOf(tool, command)));
}

export function distinctCalls(calls: readonly Call[]): Call[] {
  return [...new Map(calls.map((call) => [`${call.tool} ${subjectOf(call)}`, call])).values()];
}
