import type { Span, Word } from "../shell/bash/syntax";
import { parsePowerShell } from "../shell/powershell/parse";
import type { Part, Redirect, Word as Written } from "../shell/powershell/syntax";
import { bashParts, type PartActions } from "./bash-parts";
import { isCmdlet, programNamed } from "./catalogue";
import type { Action } from "./effect";
import { isShell } from "./launchers";
import { runOf } from "./run";
import { actionsOfRun, notKnown, type RunActions, type Setting } from "./run-actions";
import { SHOWS_SECRET_FILE } from "./sensitive";
import { withoutDrive } from "./drives";
import { riskOfTouching, showsSecret, touchOf } from "./touched";
import { isSecretVariable, riskOfSetting, SHOWS_SECRET_VARIABLE } from "./variables";

/** A method call, a static member or an assignment to a property can do anything. */
const CALLS_UNSEEN = /\.(\w+|['"$]\S{0,40})\(|::|\.\w+\s*=[^=]/;
const VARIABLE = /\$\{?env:(\w+)\}?(?:\s*\+?=\s*["']?([^"']*))?/gi;
/** In Windows PowerShell, `curl` and `wget` are names of `Invoke-WebRequest`. */
const OF_WEB_CMDLET = /^-(uri|method|body|infile|outfile|headers|usebasicparsing)(:|$)/i;

function wordOf({ value: written, kind }: Pick<Written, "value" | "kind">): Word {
  const value = withoutDrive(written)
    .replace(/^\$(HOME|env:USERPROFILE)\b/i, "~")
    .replace(/^\$PROFILE\b.*/i, "~/Documents/PowerShell/profile.ps1");
  const span = { start: 0, end: written.length };
  const isComputed = kind === "computed" && (value === written || value.includes("$"));
  const expansions = isComputed ? [{ ...span, kind: "variable", text: written, parts: [] } as const] : [];
  return { ...span, text: value, value, expansions, hasGlob: /\*/.test(value) };
}

/** A list is its members. A cmdlet's parameter has any letter case, and `-Path:x` is `-Path x`. */
function wordsOf(word: Written, isCmdlet: boolean): Word[] {
  const inner = word.items.flatMap((item) => wordsOf(item, isCmdlet));
  if (word.kind !== "parameter") return word.kind === "list" ? inner : [wordOf(word)];
  if (!isCmdlet) return [wordOf({ kind: "constant", value: word.text })];
  const name = word.value.toLowerCase();
  // A switch keeps its value: `-WhatIf:$false`.
  const given = word.items[0]?.text;
  return given?.startsWith("$")
    ? [wordOf({ kind: "constant", value: `${name}=${given}` })]
    : [wordOf({ kind: "constant", value: name }), ...inner];
}

function actionsOfCommand(
  { name, args: written }: Pick<Part, "name" | "args">,
  setting: Setting,
): RunActions[] {
  const words = [name, ...written].flatMap((word) => wordsOf(word, false));
  const typed = name.kind === "computed" ? undefined : runOf(words);
  if (!typed) return [];
  const isAlias = /^(curl|wget)$/.test(typed.program) && words.some(({ value }) => OF_WEB_CMDLET.test(value));
  const run = isAlias ? { ...typed, program: "invoke-webrequest" } : typed;
  const program = programNamed(run.program, "powershell");
  const args = isCmdlet(program) ? written.flatMap((word) => wordsOf(word, true)) : run.args;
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

function actionsOfRedirect({ target }: Redirect, setting: Setting): RunActions[] {
  return target
    ? actionsOfCommand({ name: { ...target, kind: "constant", value: "Out-File" }, args: [target] }, setting)
    : [];
}

function partOf(
  { start, end }: Span,
  runs: RunActions[],
  more: readonly Action[],
  setting: Setting,
): PartActions {
  const touches = runs.flatMap((run) => run.touches);
  const actions: Action[] = [
    ...runs.flatMap((run) => [...run.actions, ...actionsWithin(run, setting)]),
    ...touches.flatMap((touch) => riskOfTouching(touch, setting) ?? []),
    ...more,
  ];
  return {
    range: { start, end },
    actions: actions.length > 0 ? actions : [{ effects: ["reads"], does: "compute a value" }],
    touches,
    runs,
  };
}

/** A part for each command at any depth, and one for the rest of the line if that does more than compute values. */
export function powerShellParts(command: string, setting: Setting): PartActions[] {
  const { parts, constructs, redirects, errors } = parsePowerShell(command);
  const unseen = notKnown("call something that cannot be read here");
  // In `gci .env | gc`, the path comes down the pipe.
  const namesSecret = parts
    .flatMap(({ args, input }) => [
      ...args.flatMap((word) => wordsOf(word, true)),
      ...(input && "kind" in input
        ? [wordOf({ kind: "constant", value: input.text.replace(/['"]/g, "") })]
        : []),
    ])
    .some((word) => showsSecret(touchOf("read", word, setting), setting));
  const commands = parts.map((part) => {
    const runs = [
      ...actionsOfCommand(part, setting),
      ...part.redirects.flatMap((one) => actionsOfRedirect(one, setting)),
    ];
    const showsPiped = part.input && runs.some(({ applied }) => applied.some(({ use }) => use.shows));
    const computed = part.args
      .filter(({ kind }) => kind !== "constant")
      .map(({ text }) => text)
      .join(" ");
    const more = [
      ...(errors.length > 0 || part.name.kind === "computed" || CALLS_UNSEEN.test(computed) ? [unseen] : []),
      ...(showsPiped && namesSecret ? [SHOWS_SECRET_FILE] : []),
      ...actionsOfVariables(computed),
    ];
    return partOf(part, runs, more, setting);
  });
  // Keywords, types and a switch's clauses hold expressions too, so all that no command covers is looked at as one.
  const rest = parts
    .filter(({ depth }) => depth === 0)
    .reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), command);
  const owned = new Set(parts.flatMap((part) => part.redirects));
  const runs = redirects.flatMap((one) => (owned.has(one) ? [] : actionsOfRedirect(one, setting)));
  const loadsCode = constructs.some(({ kind }) => kind === "directive");
  const isUnseen = loadsCode || CALLS_UNSEEN.test(rest) || (errors.length > 0 && parts.length === 0);
  const more =
    constructs.length + errors.length > 0 ? [...(isUnseen ? [unseen] : []), ...actionsOfVariables(rest)] : [];
  const hasMore = runs.length + more.length > 0 || (parts.length === 0 && command.trim() !== "");
  return hasMore ? [...commands, partOf({ start: 0, end: command.length }, runs, more, setting)] : commands;
}
