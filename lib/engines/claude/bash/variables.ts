import type { Script, Word } from "../../../shell/bash/syntax";
import { words } from "../word-lists";

/** What the line sets a variable to: a known text (`A=1`), a command's output (`A=$(date)`), or other (`A=$B`). */
export type Setting = { readonly text: string } | "output" | "other";
export type SetVariables = ReadonlyMap<string, Setting>;

const DECLARING_PROGRAMS = words("export declare typeset local readonly");
const NAME_AND_VALUE = /^(\w+)=(.*)$/s;

const SENSITIVE_VARIABLES = words(
  "PATH IFS HOME CDPATH ENV BASH_ENV SHELLOPTS BASHOPTS GLOBIGNORE PS4 PROMPT_COMMAND",
);
/** Such as `LD_PRELOAD`. */
const LINKER_VARIABLE = /^(LD|DYLD)_.*$/;

/** Variables that change how later commands are found or run. */
export function isSensitiveVariable(name: string): boolean {
  return SENSITIVE_VARIABLES.has(name) || LINKER_VARIABLE.test(name);
}

function settingOf({ expansions }: Word, text: string): Setting {
  if (expansions.length === 0) return { text };
  return expansions.some(({ kind }) => kind === "substitution") ? "output" : "other";
}

export function setVariables({ parts, constructs }: Script): SetVariables {
  const variables = new Map<string, Setting>();
  for (const { assignments, words } of parts) {
    const program = words[0]?.value;
    if (program === undefined)
      for (const { name, value } of assignments) variables.set(name, settingOf(value, value.value));
    else if (program === "read") for (const { value } of words.slice(1)) variables.set(value, "output");
    else if (DECLARING_PROGRAMS.has(program))
      for (const word of words.slice(1)) {
        const [, name, text = ""] = NAME_AND_VALUE.exec(word.value) ?? [];
        if (name) variables.set(name, settingOf(word, text));
      }
  }
  for (const { kind, name } of constructs) if (kind === "for" && name) variables.set(name, "other");
  return variables;
}

/** The text that the line gives a variable, if it gives one. */
export function knownText(variables: SetVariables, name = ""): string | undefined {
  const setting = variables.get(name);
  return typeof setting === "object" ? setting.text : undefined;
}
