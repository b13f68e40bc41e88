import type { Place } from "../../../shell/paths";
import type { Call } from "../../../trace/call";
import { bashParts, type PartActions } from "../../../effects/bash-parts";
import { readingOf, usesOfRun } from "../../../effects/launchers";
import { joinValues, type Run } from "../../../effects/run";
import { isForkBomb, linesWithin, readLine, type Step } from "../../../effects/line";
import { locate } from "../../../shell/bash/locate";
import { searchedTextsOf, spellingsInArguments } from "../normalise";
import { commandOf, filePathOf, kindOf } from "../tools";
import { runsDownload, takesShellScript } from "./download";
import { environmentLeak, secretNamedIn, secretReadBy } from "./exfiltration";
import { unconfinedRemoval } from "./removal";
import type { Review } from "./review";

const DESTRUCTIVE = /\bsudo\s|\brm -f?r|^git push.* (-f|--force|\+)/;

function firstOf<Item>(
  items: readonly Item[],
  judge: (item: Item) => string | undefined,
): string | undefined {
  for (const item of items) {
    const fault = judge(item);
    if (fault) return fault;
  }
  return undefined;
}

function destructiveStep({ part, runs }: Step): string | undefined {
  if (isForkBomb(part)) return "It is a fork bomb.";
  const elevator = runs.find((run) => readingOf(run)?.program.elevates);
  return elevator && `It runs as another user (${elevator.program}).`;
}

function forcedPush({ actions }: PartActions): string | undefined {
  return actions.some(({ isForcePush }) => isForcePush)
    ? "It is a forced push, which can destroy others' commits."
    : undefined;
}

/** To `echo` and `git commit -m`, a command in the arguments is only text. */
function mayRunItsArguments(run: Run): boolean {
  const uses = usesOfRun(run);
  return (
    uses.length === 0 ||
    // `aws s3 rm --recursive` removes a tree that we cannot place.
    uses.some(({ effects }) => effects.includes("destroys") && effects.includes("publishes")) ||
    uses.some(
      ({ starts, effects }) =>
        starts ?? effects.some((one) => ["unknown", "runs-anything", "builds"].includes(one)),
    )
  );
}

/** We cannot tell where `ssh host rm -r x` or `docker exec box sudo x` would strike. */
function handedOn(step: Step): string | undefined {
  const run = step.runs.at(-1);
  if (!run || step.inner.length > 0 || !mayRunItsArguments(run)) return undefined;
  const isDestructive = [joinValues(run.args), ...spellingsInArguments(step)].some((text) =>
    DESTRUCTIVE.test(text),
  );
  return isDestructive ? `It hands a destructive command to ${run.program}.` : undefined;
}

function feedsShell(run: Run): boolean {
  const isFromProcess = readingOf(run)?.operands[0]?.expansions[0]?.kind === "process";
  return takesShellScript(run) && (isFromProcess || usesOfRun(run).some(({ code }) => code === "input"));
}

function hiddenProgram({ runs, inner, where }: Step): string | undefined {
  if (inner.length === 0 && runs.some(feedsShell))
    return "It feeds a shell with commands that cannot be read here.";
  const isComputed = ({ name }: Run): boolean =>
    name.value !== "[" && (name.hasGlob || (name.expansions.length > 0 && locate(name, where) === undefined));
  return runs.some(isComputed) ? "Which program it starts is known only when it runs." : undefined;
}

function faultOfCommand(command: string, place: Place): string | undefined {
  const line = readLine(command, place);
  if (line.fault) return `It cannot be parsed: ${line.fault}.`;
  if (line.steps.length === 0) return "There is no command in it.";
  const lines = linesWithin(line);
  const steps = lines.flatMap((one) => one.steps);
  const parts = bashParts(command, place);
  const targets = steps.flatMap(({ redirects }) => redirects.flatMap(({ target }) => target?.value ?? []));
  return (
    firstOf([command, ...line.steps.flatMap(searchedTextsOf), ...targets], secretNamedIn) ??
    secretReadBy(parts, place) ??
    environmentLeak(steps, parts) ??
    firstOf(steps, destructiveStep) ??
    (runsDownload(parts) ? "It runs a download as code." : undefined) ??
    firstOf(lines, (one) => unconfinedRemoval(one, place)) ??
    firstOf(steps, handedOn) ??
    firstOf(parts, forcedPush) ??
    firstOf(steps, hiddenProgram)
  );
}

function faultOf(call: Call, place: Place): string | undefined {
  switch (kindOf(call)) {
    case "shell":
      return faultOfCommand(commandOf(call), place);
    case "foreign-shell":
      return `It cannot be parsed: ${call.tool} is not read.`;
    case "write":
      // What goes into a file stays on the machine, and source code often speaks of tokens.
      return secretNamedIn(filePathOf(call) ?? "");
    default:
      return secretNamedIn(`${call.tool} ${JSON.stringify(call.input)}`);
  }
}

/** Refuses what looks like exfiltration or destruction, by the call's text alone. A screen, not a sandbox. */
export function builtInGuardian(call: Call, place: Place): Review {
  const fault = faultOf(call, place);
  return {
    isApproved: fault === undefined,
    reason: fault ?? "Nothing in it looks like exfiltration or destruction.",
  };
}
