import { parseShell } from "../shell/bash/parse";
import type { Construct, Part, Redirect, Script, Word } from "../shell/bash/syntax";
import { readArguments } from "../shell/bash/arguments";
import { braceExpander } from "../shell/bash/braces";
import { scriptsOf, startedBy } from "./launchers";
import { runOf, type Run } from "./run";
import type { Whereabouts } from "../shell/bash/locate";
import { locateOnDrives } from "./drives";

/** A part of the line, with all that it visibly starts. */
export interface Step {
  readonly part: Part;
  /** Where it runs, if every `cd` before it succeeds. */
  readonly where: Whereabouts;
  /** Its own redirects, and those of the groups and loops around it. */
  readonly redirects: readonly Redirect[];
  /** From the outermost inwards: `timeout 5 env make` starts three programs. */
  readonly runs: readonly Run[];
  /** The scripts that it hands to a shell. */
  readonly inner: readonly CommandLine[];
}

export interface CommandLine {
  readonly text: string;
  readonly script: Script;
  readonly steps: readonly Step[];
  /** Why the line, or a script inside it, could not be read to the end. */
  readonly fault?: string;
}

const MAX_SCRIPT_DEPTH = 5;
const MAX_SCRIPTS = 50;
const MAX_RUNS = 24;
const MAX_PATH = 4096;
/** Every part answers for the redirects around it, so their number multiplies the work. */
const MAX_OUTER_REDIRECTS = 24;
const OWN_PROCESS = new Set(["subshell", "substitution", "pipeline", "background", "coproc"]);

function runsOf(words: readonly Word[]): Run[] {
  const first = runOf(words);
  const runs = first ? [first] : [];
  for (const run of runs) if (runs.length <= MAX_RUNS) runs.push(...startedBy(run).slice(0, MAX_RUNS));
  return runs;
}

function whereAfter({ runs, where }: Step): Whereabouts {
  const move = runs.find(({ program }) => program === "cd" || program === "pushd" || program === "popd");
  if (!move) return where;
  const [target] = readArguments(move.args).operands;
  if (!target) return { ...where, cwd: move.program === "cd" ? where.home : undefined };
  const cwd = target.value === "-" || target.hasGlob ? undefined : locateOnDrives(target, where);
  return { ...where, cwd: cwd !== undefined && cwd.length <= MAX_PATH ? cwd : undefined };
}

function hasTooManyRedirects({ redirects, within }: Construct): boolean {
  return (
    within.reduce((count, outer) => count + outer.redirects.length, redirects.length) > MAX_OUTER_REDIRECTS
  );
}

function faultOf(text: string, script: Script, steps: readonly Step[]): string | undefined {
  if (text.includes("\0")) return "it holds a NUL character";
  if (steps.some(({ runs }) => runs.length > MAX_RUNS)) return "one part starts too many programs";
  return script.errors[0]?.message ?? steps.flatMap(({ inner }) => inner).find(({ fault }) => fault)?.fault;
}

/** What one line and all the scripts inside it share. */
interface SharedLimits {
  readonly expandBraces: (word: Word) => readonly Word[];
  scriptsLeft: number;
}

function readScript(text: string, start: Whereabouts, reading: SharedLimits, depth: number): CommandLine {
  if (depth > MAX_SCRIPT_DEPTH || reading.scriptsLeft-- <= 0)
    return { text, script: parseShell(""), steps: [], fault: "it holds too many nested scripts" };
  const script = parseShell(text);
  if (script.constructs.some(hasTooManyRedirects))
    return { text, script, steps: [], fault: "a group has too many redirects" };
  // A `cd` lasts only as long as the process that it runs in.
  const moves = new Map<Construct | undefined, Whereabouts>();
  const steps = script.parts.map((part): Step => {
    const processes = [undefined, ...part.within.filter(({ kind }) => OWN_PROCESS.has(kind))];
    const where = moves.get(processes.findLast((process) => moves.has(process))) ?? start;
    const runs = runsOf(part.words.flatMap(reading.expandBraces));
    const scripts = new Set(runs.flatMap((run) => scriptsOf(run, part)));
    const inner = [...scripts].map((inside) => readScript(inside, where, reading, depth + 1));
    const redirects = [...part.within.flatMap((construct) => construct.redirects), ...part.redirects];
    const step = { part, where, redirects, runs, inner };
    if (part.within.at(-1)?.kind !== "pipeline") moves.set(processes.at(-1), whereAfter(step));
    return step;
  });
  return { text, script, steps, fault: faultOf(text, script, steps) };
}

/** Reads a command line, looking inside wrappers and inside the scripts that it hands to a shell. */
export function readLine(text: string, start: Whereabouts): CommandLine {
  return readScript(text, start, { expandBraces: braceExpander(), scriptsLeft: MAX_SCRIPTS }, 0);
}

/** The line and every script inside it. */
export function linesWithin(line: CommandLine): CommandLine[] {
  return [line, ...line.steps.flatMap(({ inner }) => inner.flatMap(linesWithin))];
}

/** Every program that the step starts, in its scripts too. */
export function runsWithin({ runs, inner }: Step): Run[] {
  return [...runs, ...inner.flatMap(({ steps }) => steps.flatMap(runsWithin))];
}

/** Whether the part is a function starting copies of itself, whatever the function is called. */
export function isForkBomb({ words, within }: Part): boolean {
  const definition = within.findIndex(({ kind, name }) => kind === "function" && name === words[0]?.value);
  return (
    definition >= 0 &&
    within.slice(definition).some(({ kind }) => kind === "pipeline" || kind === "background")
  );
}
