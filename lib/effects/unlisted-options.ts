import type { Option } from "../shell/bash/arguments";
import { isAmong, type Reading } from "./reading";

// No entry lists every option. Of one that it lacks, the name is all that we have to go by.

const STARTS_CODE =
  "exec(ute|utable)?|eval|command|cmd|shell|hook|editor|pager|viewer|wrapper|linker|plugins?|program|on-(success|end)|node-options|daemon";
const LOSES_WORK =
  "delete|remove|destroy|purge|wipe|erase|drop|truncate|overwrite|discard|clear|empty-out-dir|output-clean";
const SENDS_AWAY = "push|publish|upload|deploy|tunnel|share";
const SHOWS_LOGINS =
  "reveal|decrypt(ion)?|unmask|(show|print|dump|include|with)-(secrets?|tokens?|passwords?|values|sensitive|env|credentials)";

const TELLS_OF_RISK = new RegExp(
  `[-.](${[STARTS_CODE, LOSES_WORK, SENDS_AWAY, SHOWS_LOGINS].join("|")})([-.]|$)`,
);
/** `--no-pager` and `--skip-upload` turn the thing off, `--list-plugins` only asks about it, and `--clear-mocks` loses no work. */
const TURNS_IT_OFF =
  /^--?(no|skip|ignore|disable|without|list|check|report|cache)-|-(mocks|comments|screen)$/;

/** `--emptyOutDir` as `--empty-out-dir`. */
function inWords(name: string): string {
  return name.replace(/(?<=[a-z])(?=[A-Z])|_/g, "-").toLowerCase();
}

/** The options that no entry of the program mentions. To `echo` and its like, which only ever read, none matters. */
export function unlistedOptions({ program, options }: Reading): Option[] {
  const { valued, switches, uses } = program;
  if (uses.every(({ effects, starts }) => effects.join() === "reads" && !starts)) return [];
  const lists = [
    valued,
    switches,
    ...Object.values(program.valuedIn ?? {}),
    ...uses.map(({ option }) => option),
  ];
  return options.filter((option) => !lists.some((list) => isAmong(option, list, program)));
}

/** Whether it has a name such as `--post-hook` or `--upload`. */
export function isOminous(option: Option): boolean {
  const name = inWords(option.name);
  return /^--?[a-z][a-z\d.-]+$/.test(name) && TELLS_OF_RISK.test(name) && !TURNS_IT_OFF.test(name);
}
