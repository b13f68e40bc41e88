import { isSocket, writtenBy, type Whereabouts } from "../shell/bash/locate";
import type { Construct, Part, Redirect, Word } from "../shell/bash/syntax";
import type { Range } from "../trace/trace";
import { effectsIn, type Action } from "./effect";
import { inputOf, isShell, wrappedWords } from "./launchers";
import { isForkBomb, readLine, type CommandLine, type Step } from "./line";
import { joinValues } from "./run";
import { actionsOfRun, notKnown, type RunActions, type Setting } from "./run-actions";
import { SHOWS_SECRET_FILE } from "./sensitive";
import { riskOfTouching, showsSecret, touchOf, type Touch } from "./touched";
import { holdsSecret, isIndirect, risksOfAssigning, SHOWS_SECRET_VARIABLE } from "./variables";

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

const PUTS_OUT_NOTHING = /^(|:|true|cat \/dev\/null|echo( -n)? ?|printf )$/;

function actionsOfRedirect(redirect: Redirect, words: readonly Word[]): Action[] {
  const { operator, target, heredoc } = redirect;
  if (isSocket(redirect)) return [{ effects: ["publishes"], does: "send anything to any host" }];
  const text = operator === "<<<" ? target : heredoc?.body;
  if (text && holdsSecret(text)) return [SHOWS_SECRET_VARIABLE];
  const onlyEmpties = /^&?>\|?$/.test(operator) && PUTS_OUT_NOTHING.test(joinValues(words));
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

const isPiped = ({ operator }: Part): boolean => operator === "|" || operator === "|&";

/** What each program of the step does. `command -v rm` stops short of its `rm`. */
function runsOfStep(step: Step, before: Step | undefined, setting: Setting): RunActions[] {
  const { part, where, redirects } = step;
  const [input] = [...inputOf(part), ...(isPiped(part) ? textPipedBy(before?.part) : [])];
  const isFed = isPiped(part) || redirects.some(({ operator }) => operator.startsWith("<"));
  const xargs = step.runs.findIndex(({ program }) => program === "xargs");
  const runs = step.runs.map((run, at) =>
    actionsOfRun(run, { setting, where, input, isFed, getsMoreArguments: xargs >= 0 && at > xargs }),
  );
  const last = runs.findIndex(
    ({ reading, applied }) => reading?.launch && applied.some(({ use }) => use.cancels),
  );
  return last < 0 ? runs : runs.slice(0, last + 1);
}

/** A loop sets a variable, and a test or a `case` may have a redirect that no command answers for. */
function partOfConstruct(construct: Construct, setting: Setting): PartActions[] {
  const { kind, name, words, redirects, start, end } = construct;
  const own = ["test", "arithmetic", "case"].includes(kind) ? redirects : [];
  const touches = own.flatMap((one) => touchesOfRedirect(one, setting));
  const isLoop = name !== undefined && (kind === "for" || kind === "select");
  const actions = [
    ...(isLoop ? words.flatMap((word) => risksOfAssigning(name, word.value, word)) : []),
    ...touches.flatMap(
      (touch) => riskOfTouching(touch, setting) ?? (touch.access === "edit" ? WRITES_A_FILE : []),
    ),
  ];
  return actions.length > 0 ? [{ range: { start, end }, actions, touches, runs: [] }] : [];
}

/** Shell text that the step runs besides its `inner` scripts: on another machine, or from a pipe. */
function scriptsHandedOn({ part }: Step, runs: readonly RunActions[], before: Step | undefined): string[] {
  return runs.flatMap(({ run, reading }) => {
    const starts = reading?.launch?.starts;
    if (starts?.isElsewhere)
      return wrappedWords(run)
        .map((word) => (starts.isScript ? word.value : word.text))
        .join(" ");
    return isShell(run.program) && isPiped(part) ? textPipedBy(before?.part) : [];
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

  const parts = line.steps.map((step, index): PartActions => {
    const { part, where, redirects } = step;
    const runs = runsOfStep(step, line.steps[index - 1], setting);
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
      ...part.assignments.flatMap(({ name, value }) => risksOfAssigning(name, value.value, value)),
      ...([...part.words, ...part.assignments.map(({ value }) => value)].some(isIndirect)
        ? [notKnown("use a variable that is known only when it runs")]
        : []),
      ...(isForkBomb(part) ? [{ effects: ["destroys"], does: "bring this machine to a halt" } as const] : []),
      ...redirects.flatMap((redirect) => actionsOfRedirect(redirect, part.words)),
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
  // These come first, so that a part within one is still the last to hold its range.
  return [...line.script.constructs.flatMap((construct) => partOfConstruct(construct, setting)), ...parts];
}

export function bashParts(command: string, setting: Setting): PartActions[] {
  const line = readLine(command, setting);
  const whole = { range: { start: 0, end: command.length }, touches: [], runs: [] };
  const parts = partsOf(line, setting, 0);
  if (line.fault)
    return [...parts, { ...whole, actions: [notKnown("run text that cannot be read to its end")] }];
  return parts.length > 0 ? parts : [{ ...whole, actions: [{ effects: ["reads"], does: "run nothing" }] }];
}
