import { cmdletOf } from "../../../shell/powershell/aliases";
import { parseCommandPattern, type CommandPattern } from "../rules/command-pattern";

const WITH_EXTENSION = /^([^\\/]+)\.(exe|cmd|bat|com)$/;
const FIRST_WORD = /^[^\s*]+?(?=$|\s|:\*$)/;

/** In lower case, with the cmdlet for an alias, and `git` for `git.exe`. */
export function canonicalName(name: string): string {
  return cmdletOf(name.toLowerCase().replace(WITH_EXTENSION, "$1"));
}

export function canonicalCommand(command: string): string {
  return command.toLowerCase().replace(FIRST_WORD, canonicalName);
}

/** A rule's pattern as commands are matched with it. */
export function powerShellPattern(content: string): CommandPattern {
  return parseCommandPattern(canonicalCommand(content));
}

const NAMES_A_FILE = /[./\\]|[^\0-\x7f]/;

/** Whether the name may be a script's or a program's file, which could be anything whatever it is called. */
export function namesAFile(name: string): boolean {
  return NAMES_A_FILE.test(name);
}

const RULE_FIRST_WORD = /^\S*?(?=$|\s|:\*$)/;

export function firstWordOf(content: string): string {
  return RULE_FIRST_WORD.exec(content.toLowerCase())?.[0] ?? "";
}

/** No wildcard stands for a file's name in an allow rule: `./scripts/*` allows no script, and `git *` no `git.exe`. */
export function mayAllowName(ruleFirstWord: string, name: string): boolean {
  return !namesAFile(name) || ruleFirstWord === name;
}
