import type { Script, Word } from "../../../shell/bash/syntax";

/** A variable that the line sets: to a known text, to a command's output, or in some other way. */
export type Setting = { readonly text: string } | "output" | "other";
export type SetVariables = ReadonlyMap<string, Setting>;

const DECLARES = /^(export|declare|typeset|local|readonly)$/;

/** Variables that change how later commands are found or run. */
export function isSensitiveVariable(name: string): boolean {
  return /^(PATH|IFS|HOME|CDPATH|ENV|BASH_ENV|SHELLOPTS|BASHOPTS|GLOBIGNORE|PS4|PROMPT_COMMAND|(LD|DYLD)_.*)$/.test(
    name,
  );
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
    else if (DECLARES.test(program))
      for (const word of words.slice(1)) {
        const [, name, text = ""] = /^(\w+)=(.*)$/s.exec(word.value) ?? [];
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
