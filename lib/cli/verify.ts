import { deciderFor, loadPolicy } from "../engines/load";
import { compiledFor, isClaudePolicy, MODELLED_RELEASE, type ClaudePolicy } from "../engines/claude";
import {
  checkRelease,
  fetchRelease,
  policyInJail,
  recorderFor,
  scenariosFor,
  type Recorder,
} from "../engines/claude/node";
import { driverNamed } from "../engines/drivers";
import { checkJail } from "../engines/jail/node/bubblewrap";
import { engineOf } from "../engines/registry";
import { answerInJail, IN_JAIL } from "../engines/rule-file/node/jail";
import { isRuleFilePolicy } from "../engines/rule-file/policy";
import type { CallLog } from "../replay/log";
import type { Call } from "../trace/call";
import type { Decision } from "../trace/decision";
import { InputError } from "../trace/input-error";
import { count } from "../trace/sentence";
import { statOf } from "../workspace/disk";
import { sessionsOf } from "../workspace/sessions";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { historyAt } from "./histories";
import { locatedPolicy, SHARED_FLAG, SHARED_HELP } from "./located-policy";
import { printError, printWarning, warnOfSettings } from "./output";
import { FORMAT_FLAGS, FORMAT_HELP, printerFor } from "./results/printer";
import { SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";
import { differencesIn, verificationAnswer, type Answered, type Verification } from "./verify/answers";
import { verifyAgent } from "./verify/other-agents";
import { questionsFor } from "./verify/questions";

const USUAL_TOP = 100;

export const help = `Ask a release of Claude Code itself, and list each call that it decides differently from whyask.

Usage: whyask verify [--release V | --program PATH]… [SETTINGS] [HISTORY]…

  --release V      fetch this published release with npm: a number, or latest, stable or next
                   (default: ${MODELLED_RELEASE}, which whyask models)
  --program PATH   use this installed native program
                   With two of these, it lists what changes from the first to the second.
  HISTORY          transcripts or a list of commands, as replay takes them (default: with no
                   settings file named, this project's sessions)
  --top N          how many of their most frequent calls to ask about (default: ${USUAL_TOP})
${FORMAT_HELP}
  --json           print {"release", "calls", "differences": [{"call", "whyask", "real"}], …}
${SHARED_HELP}

It also asks about the policy's tests, its guarantees' examples, and some everyday shapes of command.
The program runs in a jail with no network, which needs Linux and bubblewrap. It needs no key. No
command is run, and of your settings only the permission keys go in: no hook, helper, plugin, MCP
server or variable. It exits 1 when any call differs.

With --agent it asks that agent's published program. --release then takes only a number.

${SETTINGS_FLAGS_HELP}`;

const SEVERAL = { type: "string", multiple: true } as const;
const OPTIONS = {
  ...SETTINGS_FLAGS,
  ...FORMAT_FLAGS,
  ...SHARED_FLAG,
  release: SEVERAL,
  program: SEVERAL,
  top: { type: "string" },
} as const;

/** Each gives a program's path, in the order of the command line. None fetches until it is called. */
function programsFrom(
  args: readonly string[],
  releases: readonly string[] = [],
  paths: readonly string[] = [],
): (() => string)[] {
  if (releases.length + paths.length > 2)
    throw new InputError("verify takes one release, or two to compare.");
  releases.forEach(checkRelease);
  const missing = paths.find((path) => !statOf(path)?.isFile());
  if (missing !== undefined)
    throw new InputError(`${missing} is not a file. --program takes the path of Claude Code's program.`);
  const fetched = (releases.length + paths.length > 0 ? releases : [MODELLED_RELEASE]).map(
    (release) => () => fetchRelease(release, printError),
  );
  const installed = paths.map((path) => () => path);
  return args.find((arg) => /^--(release|program)\b/.test(arg))?.startsWith("--program")
    ? [...installed, ...fetched]
    : [...fetched, ...installed];
}

async function historyFor(given: readonly string[], { context }: ClaudePolicy): Promise<CallLog | undefined> {
  const { home, cwd, machine } = context;
  if (given.length === 0 && !(machine?.isHere && (await sessionsOf(home, cwd)).length > 0)) return undefined;
  return (await historyAt(given, { home, cwd })).log;
}

/** The verdicts, by each call's JSON. A call that got none is left out. */
async function ask(
  { release, record }: Recorder,
  policy: ClaudePolicy,
  calls: readonly Call[],
): Promise<Map<string, Decision>> {
  const verdicts = new Map<string, Decision>();
  let asked = 0;
  printError(`Asking Claude Code ${release} about ${count(calls.length, "call")}.`);
  await record(scenariosFor(policy, calls), (recording) => {
    for (const { observed, ...call } of recording.calls)
      if (observed.decision !== "not-judged") verdicts.set(JSON.stringify(call), observed.decision);
    printError(`${(asked += recording.calls.length)} of ${calls.length}`);
  });
  // A run that checks nothing must not pass for a green one.
  if (verdicts.size < calls.length / 2)
    throw new InputError(
      `Claude Code ${release} gave a verdict on only ${verdicts.size} of ${calls.length} calls, so nothing was verified.`,
    );
  return verdicts;
}

export async function run(args: string[]): Promise<number> {
  if (args[0] === IN_JAIL) return answerInJail(driverNamed(args[1]));
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  const printer = printerFor(values);
  const programs = programsFrom(args, values.release, values.program);
  if (!/^\d+$/.test(values.top ?? "0"))
    throw new InputError(`--top cannot be "${values.top}". It takes a whole number.`);
  const { policy, locator } = await locatedPolicy(values);
  async function conclude(verification: Verification): Promise<number> {
    await printer.print(verificationAnswer(verification, locator, deciderFor(policy)));
    return differencesIn(verification).length > 0 ? EXIT.failed : EXIT.ok;
  }
  if (isRuleFilePolicy(policy)) {
    if (values.program || values.top || positionals.length > 0)
      throw new InputError(`For this ${engineOf(policy).noun}, verify takes no --program, --top or HISTORY.`);
    return conclude(await verifyAgent(policy, values.release ?? []));
  }
  if (!isClaudePolicy(policy))
    throw new InputError(`verify asks Claude Code, which does not read a ${engineOf(policy).noun}.`);
  const { files, notes } = compiledFor(policy);
  if (files.some(({ status }) => status === "fatal")) throw new InputError(notes[0]?.text ?? "");
  checkJail(engineOf(policy).name);
  warnOfSettings(policy);
  for (const { source, path } of policy.moreSettings ?? [])
    if (source !== "managed") printWarning(`${path} is left out, since the jail has only one local file.`);

  const inJail = await loadPolicy(policyInJail(policy));
  const history = await historyFor(positionals, policy);
  const { questions, skipped } = await questionsFor(
    policy,
    inJail.context.mode,
    history,
    Number(values.top ?? USUAL_TOP),
  );
  const recorders = programs.map((find) => recorderFor(find()));
  const verdicts: Map<string, Decision>[] = [];
  for (const recorder of recorders)
    verdicts.push(
      await ask(
        recorder,
        inJail,
        questions.map(({ proposed }) => proposed),
      ),
    );

  const decide = deciderFor(inJail);
  const all = questions.map((question): Answered => ({
    ...question,
    whyask: decide(question.proposed).outcome.decision,
    real: verdicts.flatMap((known) => known.get(JSON.stringify(question.proposed)) ?? []),
  }));
  return conclude({
    agent: engineOf(policy).name,
    releases: recorders.map(({ release }) => release),
    mode: compiledFor(inJail).mode.mode,
    answered: all.filter(({ real }) => real.length === recorders.length),
    unjudged: [...all.flatMap(({ call, real }) => (real.length < recorders.length ? call : [])), ...skipped],
  });
}
