import { parseShell } from "../../shell/bash/parse";
import type { Word } from "../../shell/bash/syntax";
import { findOption, readArguments } from "../../shell/bash/arguments";
import { PROGRAMS_OF, programNamed } from "../../effects/catalogue";
import { syntaxOf } from "../../effects/reading";
import { joinValues, programNameOf, runOf } from "../../effects/run";
import { isForkBomb, type Step } from "../../effects/line";

export const RM_RECURSIVE = "-r -R --recursive";

/** The arguments from the subcommand on: `push` for `git -C . push`. */
export function fromSubcommand(name: string, args: readonly Word[]): readonly Word[] {
  const program = programNamed(name);
  return program?.lead ? readArguments(args, { ...syntaxOf(program), stopsAtOperand: true }).operands : args;
}

function plainSpelling(program: string, args: readonly Word[]): string {
  if (program === "rm") {
    const parsed = readArguments(args);
    const flags =
      (findOption(parsed, RM_RECURSIVE) ? "r" : "") + (findOption(parsed, "-f --force") ? "f" : "");
    if (flags) return `rm -${flags} ${joinValues(parsed.operands)}`.trimEnd();
  }
  return `${program} ${joinValues(fromSubcommand(program, args))}`.trimEnd();
}

const RESPELT = ["rm", ...PROGRAMS_OF.bash.flatMap(({ syntax, names }) => (syntax.lead ? names : []))];
const MENTIONS_RESPELT = new RegExp(String.raw`\b(${RESPELT.join("|")})\s`);

/** A launcher that we do not know, such as `ssh host`, may start a program that we respell, quoted or not. */
export function spellingsInArguments({ runs, inner }: Step): string[] {
  const args = inner.length > 0 ? [] : (runs.at(-1)?.args ?? []);
  const programs = args.map(programNameOf);
  const unquoted = RESPELT.filter((program) => programs.includes(program)).map((program) =>
    plainSpelling(program, args.slice(programs.indexOf(program) + 1)),
  );
  // A word with a substitution is left out: its commands are parts of the line already.
  const quoted = args
    .filter(
      ({ value, expansions }) =>
        MENTIONS_RESPELT.test(value) && expansions.every(({ parts }) => parts.length === 0),
    )
    .flatMap(({ value }) => parseShell(value).parts.flatMap(({ words }) => runOf(words) ?? []))
    .map(({ program, args }) => plainSpelling(program, args));
  return [...unquoted, ...quoted];
}

/** Every text in which to search for a dangerous pattern: the part, and the plain spelling of all it starts. */
export function searchedTextsOf(step: Step): string[] {
  const { part, runs, inner } = step;
  return [
    part.text,
    ...runs.flatMap(({ program, args }) => [
      `${program} ${joinValues(args)}`.trimEnd(),
      plainSpelling(program, args),
    ]),
    ...spellingsInArguments(step),
    ...inner.flatMap(({ text, steps }) => [text, ...steps.flatMap(searchedTextsOf)]),
    ...(isForkBomb(part) ? [":(){ :|:& };:"] : []),
  ];
}
