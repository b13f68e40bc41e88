import type { Place } from "../../../shell/paths";
import type { Call } from "../../../trace/call";
import { findOption, readArguments } from "../../../shell/bash/arguments";
import { isShell } from "../../../effects/launchers";
import { joinValues, type Run } from "../../../effects/run";
import {
  isForkBomb,
  linesWithin,
  readLine,
  runsWithin,
  type CommandLine,
  type Step,
} from "../../../effects/line";
import { locate } from "../../../shell/bash/locate";
import { fromSubcommand, searchedTextsOf, spellingsInArguments } from "../normalise";
import { commandOf, filePathOf, kindOf } from "../tools";
import { environmentLeak, secretNamedIn } from "./exfiltration";
import { unconfinedRemoval } from "./removal";
import type { Review } from "./review";

const ELEVATORS = new Set(["sudo", "sudoedit", "doas", "su", "pkexec", "run0"]);
const DOWNLOADERS = new Set(["curl", "wget", "fetch", "http", "https", "xh", "nc", "ncat"]);
const ONLY_MENTION = new Set(["echo", "printf", "grep", "rg", "git", "man", "which"]);
const DESTRUCTIVE = /\bsudo\s|\brm -f?r|^git push.* (-f|--force|\+)/;
const INTERPRETER = /^(python[\d.]*|node|perl|ruby|php)$/;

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

function isForcedPush({ program, args }: Run): boolean {
  const [subcommand, ...rest] = program === "git" ? fromSubcommand(program, args) : [];
  if (subcommand?.value !== "push") return false;
  const parsed = readArguments(rest, { valued: "-o --push-option" });
  const force = findOption(parsed, "-f --force-with-lease --mirror");
  return force !== undefined || parsed.operands.some(({ value }) => value.startsWith("+"));
}

/** It takes its code from standard input. */
function readsCode({ program, args }: Run): boolean {
  const parsed = readArguments(args, { stopsAtOperand: true });
  if (findOption(parsed, "--version --help")) return false;
  const isFromInput = ["-", "/dev/stdin"].includes(parsed.operands[0]?.value ?? "-");
  return isShell(program)
    ? isFromInput || findOption(parsed, "-s") !== undefined
    : INTERPRETER.test(program) && isFromInput;
}

function runsUnseenCode({ runs, inner }: Step): boolean {
  const runsScript = ({ program }: Run): boolean =>
    isShell(program) || program === "source" || program === ".";
  return (
    runs.some((run) => (inner.length === 0 && runsScript(run)) || readsCode(run)) ||
    inner.some(({ steps }) => steps.some(runsUnseenCode))
  );
}

function downloadRun({ steps }: CommandLine): string | undefined {
  const download = steps.find((step) => runsWithin(step).some(({ program }) => DOWNLOADERS.has(program)));
  const isFed = (step: Step): boolean =>
    !!download && step !== download && download.part.start < step.part.end;
  return steps.some((step) => isFed(step) && runsUnseenCode(step))
    ? "It runs a download as code."
    : undefined;
}

function destructiveStep({ part, runs }: Step): string | undefined {
  if (isForkBomb(part)) return "It is a fork bomb.";
  const elevator = runs.find(({ program }) => ELEVATORS.has(program));
  if (elevator) return `It runs as another user (${elevator.program}).`;
  return runs.some(isForcedPush) ? "It is a forced push, which can destroy others' commits." : undefined;
}

/** We cannot tell where `ssh host rm -r x` or `docker exec box sudo x` would strike. */
function handedOn(step: Step): string | undefined {
  const run = step.runs.at(-1);
  if (!run || step.inner.length > 0 || ONLY_MENTION.has(run.program)) return undefined;
  const isDestructive = [joinValues(run.args), ...spellingsInArguments(step)].some((text) =>
    DESTRUCTIVE.test(text),
  );
  return isDestructive ? `It hands a destructive command to ${run.program}.` : undefined;
}

function hiddenProgram({ runs, inner, where }: Step): string | undefined {
  if (inner.length === 0 && runs.some((run) => isShell(run.program) && readsCode(run)))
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
  const targets = steps.flatMap(({ redirects }) => redirects.flatMap(({ target }) => target?.value ?? []));
  return (
    firstOf([command, ...line.steps.flatMap(searchedTextsOf), ...targets], secretNamedIn) ??
    environmentLeak(steps) ??
    firstOf(steps, destructiveStep) ??
    firstOf(lines, downloadRun) ??
    firstOf(lines, (one) => unconfinedRemoval(one, place)) ??
    firstOf(steps, handedOn) ??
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
