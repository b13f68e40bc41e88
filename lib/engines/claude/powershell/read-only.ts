import type { Part, Word } from "../../../shell/powershell/syntax";
import { isReadOnlyArgv } from "../bash/read-only";
import { words } from "../word-lists";
import { nameOf, valuesOf } from "./match";
import { namesAFile } from "./names";
import { COMMON_PARAMETERS } from "./path-table";
import { ANY_PARAMETERS, CMDLET_PARAMETERS, PROGRAM_OPTIONS } from "./read-only-table";

const HARMLESS_GIT_OPTIONS = words(
  "--no-pager -P -p --paginate --no-optional-locks --literal-pathspecs --no-replace-objects",
);
const GIT_VERSION = words("--version -v");
const DOTNET_LISTINGS = words("--list-sdks --list-runtimes");
/** Characters that stop a Bash command from being read-only, and mean nothing in PowerShell's quotes. */
const ONLY_BASH_EXPANDS = /[`{]/g;
const UNQUOTED_WILDCARD = /^[^'"]*[*?[]/;
const OPENS_A_FILE_LIST = /^\/[fd]:/i;

/** On Linux and macOS, PowerShell expands this for a program as a shell would. */
export function isUnquotedWildcard({ text }: Word): boolean {
  return UNQUOTED_WILDCARD.test(text);
}

/** git and docker have the options that they have in Bash. */
function isReadOnlyAsInBash(program: string, args: readonly string[]): boolean {
  if (args.some((arg) => arg === "" || arg.includes("$"))) return false;
  const plain = args.map((arg) => arg.replace(ONLY_BASH_EXPANDS, "_"));
  const lowered = plain.map((arg, index) => (index < 2 && !arg.startsWith("-") ? arg.toLowerCase() : arg));
  return args.length === 0 || isReadOnlyArgv([program, ...lowered]);
}

function isReadOnlyGit(args: readonly string[]): boolean {
  if (args.length === 1 && GIT_VERSION.has(args[0] ?? "")) return true;
  const start = args.findIndex((arg) => !HARMLESS_GIT_OPTIONS.has(arg));
  return start < 0 || isReadOnlyAsInBash("git", args.slice(start));
}

const isOption = (arg: string): boolean => arg.startsWith("-");

/** What else must hold for a program: `hostname new` sets the name. */
const PROGRAM_LIMITS = new Map<string, (args: readonly string[]) => boolean>([
  ["git", isReadOnlyGit],
  ["docker", (args) => isReadOnlyAsInBash("docker", args)],
  ["dotnet", (args) => args.length > 0 && args.every((arg) => DOTNET_LISTINGS.has(arg))],
  ["hostname", (args) => args.every(isOption)],
  ["arp", (args) => args.every(isOption)],
  ["ipconfig", (args) => args.every((arg) => arg.startsWith("/"))],
  ["route", (args) => args.find((arg) => !isOption(arg))?.toLowerCase() === "print"],
  ["findstr", (args) => !args.some((arg) => OPENS_A_FILE_LIST.test(arg))],
]);

function hasOnly(known: string, { args }: Part, isCmdlet: boolean): boolean {
  const names = words(known);
  return args.every(({ kind, value }) => {
    if (isCmdlet && value === "--") return false;
    const name = value.slice(1).toLowerCase();
    return kind !== "parameter" || names.has(name) || (isCmdlet && COMMON_PARAMETERS.has(name));
  });
}

export function isWhereProgram({ name }: Part): boolean {
  return name.value.toLowerCase() === "where.exe";
}

/** Whether the command is on the built-in list of those that only read. Its paths, wildcards and variables are checked apart from this. */
export function isReadOnly(part: Part): boolean {
  const name = nameOf(part);
  const isPlainProgram = !part.args.some((word) => word.kind === "list");
  if (isWhereProgram(part)) return isPlainProgram;
  if (namesAFile(part.name.value)) return false;
  if (name === "out-null") return part.args.length === 0;
  const parameters = CMDLET_PARAMETERS.get(name);
  if (parameters !== undefined) return hasOnly(parameters, part, true);
  if (ANY_PARAMETERS.has(name)) return true;
  const [options, limit] = [PROGRAM_OPTIONS.get(name), PROGRAM_LIMITS.get(name)];
  if (!isPlainProgram || (options === undefined && !limit)) return false;
  return (options === undefined || hasOnly(options, part, false)) && (limit?.(valuesOf(part)) ?? true);
}

/** The wildcard of a program that would otherwise be read-only. It prompts even under an allow rule. */
export function wildcardOfReader(part: Part): Word | undefined {
  const wildcard = part.args.find(isUnquotedWildcard);
  if (!wildcard || (nameOf(part).includes("-") && !isWhereProgram(part))) return undefined;
  return isReadOnly(part) ? wildcard : undefined;
}

/** The cmdlets that acceptEdits mode approves, on paths inside the working directories. */
export const EDIT_CMDLETS = words("set-content add-content clear-content remove-item");

export const SHAPES_OUTPUT = words(`
  out-null out-string out-host select-object sort-object group-object measure-object where-object format-table
  format-list format-wide format-custom`);
