// `whyask verify` for Codex, Gemini CLI and OpenCode.
import { evasionsOf, plainestCommandOf } from "../../analysis/examples/evasions";
import { driverNamed } from "../../engines/drivers";
import { checkJail } from "../../engines/jail/node/bubblewrap";
import { deciderFor, loadPolicy } from "../../engines/load";
import type { Observed } from "../../engines/rule-file/node/driver";
import { askInJail } from "../../engines/rule-file/node/jail";
import type { RuleFilePolicy } from "../../engines/rule-file/policy";
import { ruleFileEngineOf } from "../../engines/rule-files";
import { writerOf } from "../../engines/writers";
import { DEFAULT_PLACE } from "../../policy/policy";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import { InputError } from "../../trace/input-error";
import { count } from "../../trace/sentence";
import type { Outcome } from "../../trace/trace";
import { printError, printWarning } from "../output";
import type { Answered, Verification } from "./answers";
import { SHAPES, guaranteeCalls, type Origin, type Question } from "./questions";

const MOST_RULES_ASKED = 30;

async function questionsFor(policy: RuleFilePolicy): Promise<Question[]> {
  const { rules } = ruleFileEngineOf(policy).agent().read(policy);
  // The asks and denies matter most.
  const commands = rules
    .toSorted((one, other) => Number(one.ref.list === "allow") - Number(other.ref.list === "allow"))
    .flatMap(({ globs: [glob] }) => (glob ? plainestCommandOf(glob) : []))
    .slice(0, MOST_RULES_ASKED);
  const wanted: [Origin, readonly Call[]][] = [
    ["shape", [...SHAPES, ...commands.flatMap((command) => [bashCall(command), ...evasionsOf(command)])]],
    ["guarantee", await guaranteeCalls(policy)],
    ["test", policy.tests.map(({ call }) => call)],
  ];
  const all = wanted.flatMap(([origin, calls]) => calls.map((call) => ({ call, proposed: call, origin })));
  return [...new Map(all.map((question) => [JSON.stringify(question.call), question])).values()];
}

function answeredBy(
  question: Question,
  { decision, isSandboxed }: Outcome,
  observed: readonly Observed[],
): Answered {
  const [is, was = { decision, sandboxed: isSandboxed }] = observed.toReversed();
  const hasMoved = is?.decision === "allow" && was.decision === "allow" && !is.sandboxed !== !was.sandboxed;
  return {
    ...question,
    whyask: decision,
    real: observed.flatMap((one) => (one.decision === "not-judged" ? [] : one.decision)),
    ...(hasMoved && { movedTo: is.sandboxed ? "inside" : "outside" }),
  };
}

/** `releases` are one, or two to compare. With none, it asks the one that is modelled. */
export async function verifyAgent(given: RuleFilePolicy, releases: readonly string[]): Promise<Verification> {
  const engine = ruleFileEngineOf(given);
  const [source = "", ...others] = Object.keys(engine.paths);
  if (others.some((other) => given.files[other]))
    throw new InputError(`Only the ${source} file can be verified.`);
  // Cut down as for a link, so that no plugin, server or key goes into the jail.
  const stripped = (writerOf(given).link?.strip?.(given) ?? given) as RuleFilePolicy;
  const policy = await loadPolicy({ ...stripped, context: DEFAULT_PLACE });
  const decide = deciderFor(policy);
  checkJail(engine.name);

  const wanted = await questionsFor(policy);
  const questions = wanted.filter(({ call }) => call.tool === "Bash");
  const calls = questions.map(({ call }) => subjectOf(call));
  const scenario = { ...policy.options, mode: policy.mode, policy: policy.files[source] ?? "", calls };
  const asked = releases.length > 0 ? releases : [engine.release ?? ""];
  const verdicts: (readonly Observed[])[] = [];
  for (const release of asked) {
    printError(`Asking ${engine.name} ${release} about ${count(calls.length, "call")}.`);
    const [{ observed = [], warnings = [] } = {}] = await askInJail(
      driverNamed(engine.id),
      release,
      [scenario],
      printError,
    );
    for (const warning of warnings) printWarning(`${engine.name} says: ${warning}`);
    // A run that checks nothing must not pass for a green one.
    if (observed.filter(({ decision }) => decision !== "not-judged").length < calls.length / 2)
      throw new InputError(
        `${engine.name} ${release} gave a verdict on too few calls, so nothing was verified.`,
      );
    verdicts.push(observed);
  }
  const answered = questions
    .map((question, at) =>
      answeredBy(
        question,
        decide(question.call).outcome,
        verdicts.flatMap((observed) => observed[at] ?? []),
      ),
    )
    .filter(({ real }) => real.length === asked.length);
  const unjudged = wanted
    .map(({ call }) => call)
    .filter((call) => answered.every((one) => one.call !== call));
  return { agent: engine.name, releases: asked, mode: policy.mode, answered, unjudged };
}
