import { isSocket, writtenBy, type Whereabouts } from "../shell/bash/locate";
import type { Part, Redirect } from "../shell/bash/syntax";
import type { Range } from "../trace/trace";
import { effectsIn, type Action } from "./effect";
import { inputOf, isShell, wrappedWords } from "./launchers";
import { readLine, type CommandLine, type Step } from "./line";
import { joinValues } from "./run";
import { actionsOfRun, notKnown, type RunActions, type Setting } from "./run-actions";
import { riskOfSetting, SHOWS_SECRET_FILE } from "./sensitive";
import { riskOfTouching, showsSecret, touchOf, type Touch } from "./touched";

/** What one command of a line does, with all that it starts. */
export interface PartActions {
  readonly range: Range;
  readonly actions: readonly Action[];
  readonly touches: readonly Touch[];
  readonly runs: readonly RunActions[];
}

const WRITES_A_FILE: Action = { effects: ["edits"], does: "write a file" };
/** Scripts that are handed on to another machine or through a pipe are followed this deep. */
const MAX_DEPTH = 3;

function actionsOfRedirect(redirect: Redirect, { part }: Step): Action[] {
  if (isSocket(redirect)) return [{ effects: ["publishes"], does: "send anything to any host" }];
  const onlyEmpties = redirect.operator === ">" && /^(|:|true|cat \/dev\/null)$/.test(joinValues(part.words));
  return writtenBy(redirect) && onlyEmpties ? [{ effects: ["destroys"], does: "empty a file" }] : [];
}

function touchesOfRedirect(redirect: Redirect, where: Whereabouts): Touch[] {
  const written = writtenBy(redirect);
  if (written) return [touchOf("edit", written, where)];
  return redirect.operator === "<" && redirect.target ? [touchOf("read", redirect.target, where)] : [];
}

/** The text that `echo …` or `cat <<EOF` pipes into the next command. */
function textPipedBy(part: Part | undefined): string[] {
  const [program, ...args] = part?.words ?? [];
  if (program?.value === "echo" || program?.value === "printf") return [joinValues(args)];
  return part && program?.value === "cat" ? inputOf(part) : [];
}

/** Shell text that the step runs besides its `inner` scripts: on another machine, or from a pipe. */
function scriptsHandedOn({ part }: Step, runs: readonly RunActions[], before: Step | undefined): string[] {
  return runs.flatMap(({ run, reading }) => {
    const starts = reading?.launch?.starts;
    if (starts?.isElsewhere)
      return wrappedWords(run)
        .map((word) => (starts.isScript ? word.value : word.text))
        .join(" ");
    return isShell(run.program) && part.operator.startsWith("|") && part.operator !== "||"
      ? textPipedBy(before?.part)
      : [];
  });
}

function partsOf(line: CommandLine, setting: Setting, depth: number): PartActions[] {
  const words = [
    ...line.script.parts.flatMap(({ words, assignments }) => [
      ...words,
      ...assignments.map(({ value }) => value),
    ]),
    ...line.script.constructs.flatMap(({ words }) => words),
  ];
  let namesSecret: boolean | undefined;
  // In `F=.env; cat $F` and `find ~/.ssh | xargs cat`, the path gets there by a way that we do not follow.
  const isNamedOnLine = (): boolean =>
    (namesSecret ??= words.some((word) => showsSecret(touchOf("read", word, setting), setting)));

  return line.steps.map((step, index): PartActions => {
    const { part, where, redirects } = step;
    const runs = step.runs.map((run) => actionsOfRun(run, { setting, where, input: inputOf(part)[0] }));
    const handedOn = depth < MAX_DEPTH ? scriptsHandedOn(step, runs, line.steps[index - 1]) : [];
    const within = [...step.inner, ...handedOn.map((text) => readLine(text, where))].flatMap((inner) =>
      partsOf(inner, setting, depth + 1),
    );
    const touches = [
      ...runs.flatMap(({ touches }) => touches),
      ...redirects.flatMap((one) => touchesOfRedirect(one, where)),
    ];
    const isFedPaths =
      runs.some(({ run }) => run.program === "xargs") &&
      runs.some(({ applied }) => applied.some(({ use }) => use.shows));
    const readsUnseen = isFedPaths || touches.some(({ access, isKnown }) => access === "read" && !isKnown);
    const byPrograms = runs.toReversed().flatMap(({ actions }) => actions);
    const writesBesides =
      redirects.some(writtenBy) ||
      (effectsIn(byPrograms).join() === "reads" && touches.some(({ access }) => access === "edit"));
    const actions = [
      ...byPrograms,
      ...within.flatMap(({ actions }) => actions),
      ...part.assignments.flatMap(({ name, value }) => riskOfSetting(name, value.value) ?? []),
      ...redirects.flatMap((redirect) => actionsOfRedirect(redirect, step)),
      ...touches.flatMap((touch) => riskOfTouching(touch, setting) ?? []),
      ...(writesBesides ? [WRITES_A_FILE] : []),
      ...(readsUnseen && isNamedOnLine() ? [SHOWS_SECRET_FILE] : []),
    ];
    return {
      range: { start: part.start, end: part.end },
      actions: actions.length > 0 ? actions : [{ effects: ["reads"], does: "set a variable" }],
      touches: [...touches, ...within.flatMap(({ touches }) => touches)],
      runs: [...runs, ...within.flatMap(({ runs }) => runs)],
    };
  });
}

export function bashParts(command: string, setting: Setting): PartActions[] {
  const line = readLine(command, setting);
  const whole = { range: { start: 0, end: command.length }, touches: [], runs: [] };
  const parts = partsOf(line, setting, 0);
  if (line.fault)
    return [...parts, { ...whole, actions: [notKnown("run text that cannot be read to its end")] }];
  return parts.length > 0 ? parts : [{ ...whole, actions: [{ effects: ["reads"], does: "run nothing" }] }];
}
