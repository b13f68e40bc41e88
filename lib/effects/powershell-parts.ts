import type { Word } from "../shell/bash/syntax";
import { splitPowerShell } from "../shell/powershell/split";
import { bashParts, type PartActions } from "./bash-parts";
import { PROGRAMS_OF, programNamed } from "./catalogue";
import type { Action } from "./effect";
import { isShell } from "./launchers";
import { runOf } from "./run";
import { actionsOfRun, notKnown, type RunActions, type Setting } from "./run-actions";
import { SHOWS_SECRET_FILE } from "./sensitive";
import { riskOfTouching, showsSecret, touchOf, withoutDrive } from "./touched";
import { isSecretVariable, riskOfSetting, SHOWS_SECRET_VARIABLE } from "./variables";

// PowerShell is cut into words, and not parsed. Whatever could call something in another way is unknown.

const TOKEN = /(?:'[^']*'|"(?:`.|[^"`])*"|`.|\$\{[^{}]*\}|[^\s(){};|&>,'"])+|[(){};|&\r]|>>?/gs;
const ENDS_A_COMMAND = /^([(){};|&\r]|[+-]?=)$/;
/** What follows one of these words is a command again. */
const LEADS_TO_A_COMMAND = /^(return|in|throw)$/i;
const IS_A_VALUE =
  /^([$'"@!-]|\d[\d.]*([kmgt]b)?$|\.[a-z]+$|(if|else|elseif|for|while|do|try|catch|finally|param)$)/i;
const CALLS_UNSEEN = /\.(\w+|['"$]\S{0,40})\(|::|"[^"]*\$\(|(^|[\s({])(&\s*|\.\s+)[$('"]|\.\w+\s*=[^=]/;
/** A quote in a comment, or a typographic one, leaves us unsure of what is in a string. */
const UNSURE_QUOTING = /(^|[\s<])#.*['"]|[\u2018-\u201e]|@['"]\r?\n/;
const VARIABLE = /\$\{?env:(\w+)\}?(?:\s*\+?=\s*["']?([^"']*))?/gi;
/** In Windows PowerShell, `curl` and `wget` are names of `Invoke-WebRequest`. */
const OF_WEB_CMDLET = /^-(uri|method|body|infile|outfile|headers|usebasicparsing)(:|$)/i;

function wordOf(token: string): Word {
  const value = withoutDrive(token.replace(/^(["'])(.*)\1$/s, "$2"))
    .replace(/^\$(HOME|env:USERPROFILE)\b/i, "~")
    .replace(/^\$PROFILE\b.*/i, "~/Documents/PowerShell/profile.ps1");
  const span = { start: 0, end: token.length };
  const isComputed = !token.startsWith("'") && value.includes("$");
  const expansions = isComputed ? [{ ...span, kind: "variable", text: token, parts: [] } as const] : [];
  return { ...span, text: value, value, expansions, hasGlob: /\*/.test(value) };
}

function commandsIn(text: string): Word[][] {
  const commands: Word[][] = [[]];
  for (const [token] of text.replace(/\d?>&\d|\d?>\s*\$null/g, "").matchAll(TOKEN)) {
    const [first] = commands.at(-1) ?? [];
    const isKeyword = LEADS_TO_A_COMMAND.test(token) && (first?.value ?? "$").startsWith("$");
    if (ENDS_A_COMMAND.test(token) || isKeyword || /^\$\w+=$/.test(token)) commands.push([]);
    else if (token.startsWith(">")) commands.push([wordOf("Out-File")]);
    else commands.at(-1)?.push(wordOf(token.replace(/^\$\w+=/, "")));
  }
  return commands.filter(
    ([first]) => first !== undefined && !IS_A_VALUE.test(first.value) && first.value !== "",
  );
}

/** A parameter has any letter case, and `-Path:x` is `-Path x`. A switch keeps its value: `-WhatIf:$false`. */
function plainParameter(word: Word): Word[] {
  const [, name, value] = /^(-\w+)(?::(.*))?$/s.exec(word.value) ?? [];
  if (name === undefined) return [word];
  if (value?.startsWith("$")) return [{ ...word, value: `${name.toLowerCase()}=${value}` }];
  return [{ ...word, value: name.toLowerCase() }, ...(value ? [wordOf(value)] : [])];
}

function actionsOfCommand(words: readonly Word[], setting: Setting): RunActions[] {
  const typed = runOf(words);
  if (!typed) return [];
  const isAlias = /^(curl|wget)$/.test(typed.program) && words.some(({ value }) => OF_WEB_CMDLET.test(value));
  const run = isAlias ? { ...typed, program: "invoke-webrequest" } : typed;
  const program = programNamed(run.program, "powershell");
  const isCmdlet = PROGRAMS_OF.powershell.some((cmdlet) => cmdlet === program);
  const args = isCmdlet ? run.args.flatMap(plainParameter) : run.args;
  return [actionsOfRun({ ...run, args }, { setting, where: setting, language: "powershell" })];
}

function actionsOfVariables(text: string): Action[] {
  return [...text.matchAll(VARIABLE)].flatMap(([, name = "", value]) =>
    value === undefined
      ? isSecretVariable(name)
        ? SHOWS_SECRET_VARIABLE
        : []
      : (riskOfSetting(name.toUpperCase(), value) ?? []),
  );
}

/** The script of `bash -c` is Bash. What any other wrapper starts is not followed. */
function actionsWithin({ run, reading, applied }: RunActions, setting: Setting): readonly Action[] {
  if (!applied.some(({ use }) => use.starts)) return [];
  const script = isShell(run.program) ? reading?.operands[0] : undefined;
  return script
    ? bashParts(script.value, setting).flatMap(({ actions }) => actions)
    : [notKnown("call something that cannot be read here")];
}

export function powerShellParts(command: string, setting: Setting): PartActions[] {
  const isUnsure = UNSURE_QUOTING.test(command);
  // In `gci .env | gc`, the path comes down the pipe.
  const namesSecret = commandsIn(command)
    .flat()
    .some((word) => showsSecret(touchOf("read", word, setting), setting));
  return splitPowerShell(command).map(({ start, end, text, operator }) => {
    const runs = commandsIn(text).flatMap((words) => actionsOfCommand(words, setting));
    const touches = runs.flatMap((run) => run.touches);
    const showsPiped = operator === "|" && runs.some(({ applied }) => applied.some(({ use }) => use.shows));
    const actions: Action[] = [
      ...runs.flatMap((run) => [...run.actions, ...actionsWithin(run, setting)]),
      ...touches.flatMap((touch) => riskOfTouching(touch, setting) ?? []),
      ...(isUnsure || CALLS_UNSEEN.test(text) ? [notKnown("call something that cannot be read here")] : []),
      ...(showsPiped && namesSecret ? [SHOWS_SECRET_FILE] : []),
      ...actionsOfVariables(text),
    ];
    return {
      range: { start, end },
      actions: actions.length > 0 ? actions : [{ effects: ["reads"], does: "compute a value" }],
      touches,
      runs,
    };
  });
}
