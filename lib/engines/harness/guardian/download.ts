import type { PartActions } from "../../../effects/bash-parts";
import { isOfTheNetwork } from "../../../effects/catalogue";
import { RUNS_OWN_SCRIPT } from "../../../effects/effect";
import { isShell } from "../../../effects/launchers";
import type { Use } from "../../../effects/program";
import type { Run } from "../../../effects/run";
import type { RunActions } from "../../../effects/run-actions";
import { isComputedWord } from "../../../effects/uses";

/** Code that hands its input on to be run: `python3 -c 'exec(input())'`. */
const EVALUATES = /\b(exec|eval|system|Function|runpy|subprocess|child_process|instance_eval)\b/;

export function takesShellScript({ program }: Run): boolean {
  return isShell(program) || program === "source" || program === ".";
}

function takesCodeFrom(source: Use["code"], { applied }: RunActions): boolean {
  return applied.some(({ use }) => use.code === source);
}

/** Its code is its input, or what another command of the line puts out. */
function runsWhatItIsFed(one: RunActions): boolean {
  const { run, reading } = one;
  const [script] = reading?.operands ?? [];
  const codes = [script, ...(reading?.options.map(({ value }) => value) ?? [])].filter(
    (word) => word !== undefined,
  );
  return (
    takesCodeFrom("input", one) ||
    (takesCodeFrom("file", one) && script?.expansions[0]?.kind === "process") ||
    (takesCodeFrom("argument", one) &&
      codes.some((word) => isComputedWord(word) || EVALUATES.test(word.value))) ||
    (run.program === "xargs" && reading?.operands.some(({ value }) => /^-[ce]$/.test(value)) === true)
  );
}

function runsAFile(one: RunActions): boolean {
  const { run, actions } = one;
  return (
    takesCodeFrom("file", one) ||
    actions.some(({ does }) => does === RUNS_OWN_SCRIPT) ||
    (run.name.value.includes("/") && actions.some(({ effects }) => effects.includes("unknown"))) ||
    actions.some(({ effects }) => effects.includes("runs-anything") && !takesCodeFrom("argument", one))
  );
}

function savesAFile({ actions, touches, runs }: PartActions): boolean {
  return (
    // `tar x` writes where it is, with no option to say so.
    runs.some(({ applied }) => applied.some(({ use }) => use.outputs)) ||
    actions.some(({ effects }) => effects.includes("fetches")) ||
    touches.some(({ access }) => access === "edit")
  );
}

/** The first program that passes the test, and those that end after it begins: `sh` in `sh -c "$(curl …)"` too. */
function fromFirst(
  parts: readonly PartActions[],
  isSource: (run: RunActions) => boolean,
): { later: RunActions[]; parts: PartActions[] } {
  const first = parts.find(({ runs }) => runs.some(isSource));
  const source = first?.runs.find(isSource);
  const following = first ? parts.filter(({ range }) => first.range.start < range.end) : [];
  return { later: following.flatMap(({ runs }) => runs).filter((run) => run !== source), parts: following };
}

/** A download can be unpacked or renamed, so once one is saved, any script that runs after it counts. */
export function runsDownload(parts: readonly PartActions[]): boolean {
  const talks = ({ reading }: RunActions): boolean => isOfTheNetwork(reading?.program);
  // `gh pr checkout` edits as well, and brings in only the project's own code.
  const onlyFetches = ({ actions }: RunActions): boolean =>
    actions.some(({ effects }) => effects.join() === "fetches");
  const download = fromFirst(
    parts,
    (run) => run.reading?.program.downloads ?? (talks(run) && onlyFetches(run)),
  );
  const isSaved = download.parts.some(savesAFile);
  return (
    fromFirst(parts, talks).later.some((one) => one.input === undefined && runsWhatItIsFed(one)) ||
    download.later.some(runsWhatItIsFed) ||
    download.later.some((one) => (isSaved || takesShellScript(one.run)) && runsAFile(one))
  );
}
