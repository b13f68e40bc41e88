import type { Part, Word } from "../../../shell/powershell/syntax";
import type { Access } from "../rules/path-rules";
import { words } from "../word-lists";
import { afterGitOptions, nameOf, valuesOf } from "./match";
import { PATH_CMDLETS, type PathCmdlet } from "./path-table";
import { isWhereProgram } from "./read-only";

export interface PathArguments {
  readonly access: Access;
  readonly paths: readonly Word[];
  /** An argument that keeps Claude Code from telling which files are meant. */
  readonly unclear?: Word;
}

/** Their operands are addresses. */
export const WEB_CMDLETS = words("invoke-webrequest invoke-restmethod");
const QUOTE = /['"\u2018-\u201e]/;
const SEPARATOR = /[\\/]/;
const LEAVES_ITS_FOLDER = /^[\\/]|\.\.[\\/]/;

/** PowerShell takes any beginning of a parameter's name that fits only one. */
function fullName({ parameters }: PathCmdlet, { value }: Word): string | undefined {
  const typed = value.slice(1).toLowerCase();
  const fitting = parameters.has(typed)
    ? [typed]
    : [...parameters.keys()].filter((name) => name.startsWith(typed));
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** Every operand counts as a path, even the pattern of `Select-String` and the text of `Set-Content`. */
export function cmdletPaths(part: Part): PathArguments | undefined {
  const name = nameOf(part);
  const cmdlet = isWhereProgram(part) ? undefined : PATH_CMDLETS.get(name);
  if (!cmdlet) return undefined;
  const paths: Word[] = [];
  const unclear = part.args.filter(
    ({ kind, text }) => kind === "list" || kind === "computed" || text === "--",
  );
  for (let index = 0; index < part.args.length; index++) {
    const word = part.args[index] as Word;
    if (word.kind !== "parameter") {
      if (!WEB_CMDLETS.has(name)) paths.push(word);
      continue;
    }
    const parameter = fullName(cmdlet, word);
    const takes = cmdlet.parameters.get(parameter ?? "");
    const [attached] = word.items;
    if (
      !takes ||
      (attached && (takes === "nothing" || attached.kind !== "constant" || QUOTE.test(attached.text)))
    )
      unclear.push(word);
    if (!takes || takes === "nothing") continue;
    const value = attached ?? (part.args[index + 1]?.kind === "parameter" ? undefined : part.args[++index]);
    if (!value) {
      if (!parameter?.endsWith("action")) unclear.push(word);
    } else if (
      parameter === "filter" &&
      (cmdlet.access === "Read" ? SEPARATOR : LEAVES_ITS_FOLDER).test(value.value)
    )
      unclear.push(value);
    else if (parameter === "name" && takes === "path" && SEPARATOR.test(value.value)) unclear.push(value);
    else if (takes === "path") paths.push(value);
  }
  const constants = paths.filter(({ kind }) => kind === "constant");
  return {
    access: cmdlet.access,
    paths: constants,
    unclear: unclear[0] ?? constants.find(({ value }) => QUOTE.test(value)),
  };
}

const GIT_READERS = words("diff blame grep ls-files");
const TAKES_A_PATTERN = words("grep findstr");
const WINDOWS_OPTION = /^\/[a-z?](:|$)/i;
const LOOKS_LIKE_A_PATH = /^\/[^/]+\/./;
const GIVES_THE_PATTERN = /^\/[cg]:/i;

/** The operands of the few programs whose files are checked. */
export function programPaths(part: Part): Word[] {
  const name = nameOf(part);
  const rest = name === "git" ? afterGitOptions(valuesOf(part)) : undefined;
  const program = rest?.[0] ?? name;
  const isChecked = rest
    ? GIT_READERS.has(program)
    : name === "tree" || name === "findstr" || isWhereProgram(part);
  if (!isChecked) return [];
  const args = rest ? part.args.slice(part.args.length - rest.length + 1) : part.args;
  const operands = args.filter(
    ({ value }) => !value.startsWith("-") && (rest || !WINDOWS_OPTION.test(value)),
  );
  const hasPattern = TAKES_A_PATTERN.has(program) && !args.some(({ value }) => GIVES_THE_PATTERN.test(value));
  const isPath = !rest && LOOKS_LIKE_A_PATH.test(operands[0]?.value ?? "");
  return operands.slice(hasPattern && !isPath ? 1 : 0);
}
