import type { Word } from "../shell/bash/syntax";
import { splitPowerShell } from "../shell/powershell/split";
import type { PartActions } from "./bash-parts";
import { PROGRAMS_OF, programNamed } from "./catalogue";
import type { Action } from "./effect";
import { runOf } from "./run";
import { actionsOfRun, notKnown, type RunActions, type Setting } from "./run-actions";
import { riskOfTouching } from "./touched";

// PowerShell is cut into words, and not parsed. Whatever could call something in another way is unknown.

const TOKEN = /(?:'[^']*'|"(?:`.|[^"`])*"|`.|[^\s(){};|>'"])+|[(){};|]|>>?/gs;
const ENDS_A_COMMAND = /^[(){};|]$/;
const IS_A_VALUE = /^([$'"\d@,!-]|\.[a-z]+$|(if|else|elseif|for|while|try|catch|finally|param|return|in)$)/i;
const CALLS_UNSEEN = /\.\w+\(|::|"[^"]*\$\(|(^|[\s({])[&.]\s+[$('"]/;
const SECRET_VARIABLE = /\$env:\w*(token|secret|password|_key)\b/i;

function wordOf(token: string): Word {
  const value = token
    .replace(/^(["'])(.*)\1$/s, "$2")
    .replaceAll("\\", "/")
    .replace(/^\$(HOME|env:USERPROFILE)\b/i, "~");
  const span = { start: 0, end: token.length };
  const isComputed = !token.startsWith("'") && value.includes("$");
  const expansions = isComputed ? [{ ...span, kind: "variable", text: token, parts: [] } as const] : [];
  return { ...span, text: value, value, expansions, hasGlob: /\*/.test(value) };
}

function commandsIn(text: string): Word[][] {
  const commands: Word[][] = [[]];
  for (const [token] of text.replace(/\d?>&\d|\d?>\s*\$null/g, "").matchAll(TOKEN)) {
    if (ENDS_A_COMMAND.test(token) || /^[+-]?=$/.test(token)) commands.push([]);
    else if (token.startsWith(">")) commands.push([wordOf("Out-File")]);
    else if (token !== "&") commands.at(-1)?.push(wordOf(token.replace(/^\$\w+=/, "")));
  }
  return commands.filter(
    ([first]) => first !== undefined && !IS_A_VALUE.test(first.value) && first.value !== "",
  );
}

function actionsOfCommand(words: readonly Word[], setting: Setting): RunActions[] {
  const program = programNamed(words[0]?.value.toLowerCase() ?? "", "powershell");
  const isCmdlet = PROGRAMS_OF.powershell.some((cmdlet) => cmdlet === program);
  const lowered = (word: Word): Word =>
    isCmdlet && word.value.startsWith("-") ? { ...word, value: word.value.toLowerCase() } : word;
  const run = runOf(words.map(lowered));
  return run ? [actionsOfRun(run, { setting, where: setting, language: "powershell" })] : [];
}

export function powerShellParts(command: string, setting: Setting): PartActions[] {
  return splitPowerShell(command).map(({ start, end, text }) => {
    const runs = commandsIn(text).flatMap((words) => actionsOfCommand(words, setting));
    const touches = runs.flatMap((run) => run.touches);
    const actions: Action[] = [
      ...runs.flatMap((run) => run.actions),
      ...touches.flatMap((touch) => riskOfTouching(touch, setting) ?? []),
      ...(CALLS_UNSEEN.test(text) || runs.some(({ reading }) => reading?.launch)
        ? [notKnown("call something that cannot be read here")]
        : []),
      ...(SECRET_VARIABLE.test(text)
        ? [{ effects: ["secrets"], does: "show or send a secret variable" } as const]
        : []),
    ];
    return {
      range: { start, end },
      actions: actions.length > 0 ? actions : [{ effects: ["reads"], does: "compute a value" }],
      touches,
      runs,
    };
  });
}
