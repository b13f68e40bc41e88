import type { Comparison } from "../analysis/compare/compare";
import { GOALS } from "../analysis/fixes/proposal";
import type { Requirement } from "../analysis/fixes/satisfy";
import { explainWorstCase } from "../effects/worst-case";
import { loadAnalysis, type PolicyAnalysis } from "../engines/analysers";
import { compiledFor, isClaudePolicy, type ClaudePolicy, type Source } from "../engines/claude";
import { engineOf, inContext } from "../engines/registry";
import { applyEdits } from "../engines/writers";
import type { Guarantee } from "../policy/guarantee";
import type { Policy } from "../policy/policy";
import { bashCall, describeCall, subjectOf, type Call } from "../trace/call";
import type { Decision } from "../trace/decision";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { GUARANTEE_FLAGS, GUARANTEE_FLAGS_HELP, guaranteesFromFlags } from "./guarantees";
import { oneLine, printError, printWarning, write } from "./output";
import { policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";

/** Of several files, the first of these is the one to change. */
const CHANGED_FIRST: readonly Source[] = ["project", "local", "user", "flag", "managed"];

export const help = `Print a settings file, changed as little as it takes to decide commands as you say, or to close a guarantee.

Usage: whyask fix SETTINGS [--allow COMMAND]… [--ask COMMAND]… [--deny COMMAND]… [--guarantee ID]…

  --allow COMMAND  has to run unasked
  --ask COMMAND    has to ask
  --deny COMMAND   has to be denied
${GUARANTEE_FLAGS_HELP}
  --into SOURCE    which file to change and print (default: the first there is of
                   ${CHANGED_FIRST.join(", ")}); the others count, and stay as they are
  --weaken-deny    deny rules may be narrowed or removed
  --accept-risk    where no safe change exists, take one that lets something else risky run

No file is written. What else is decided differently is listed on standard error. Without --mode,
commands are judged in default mode, and guarantees in the mode that the settings set.
It exits 1, and says why, when no set of rules can do it safely.

${SETTINGS_FLAGS_HELP}`;

const COMMANDS = { type: "string", multiple: true } as const;
const OPTIONS = {
  ...SETTINGS_FLAGS,
  ...GUARANTEE_FLAGS,
  allow: COMMANDS,
  ask: COMMANDS,
  deny: COMMANDS,
  into: { type: "string" },
  "weaken-deny": { type: "boolean" },
  "accept-risk": { type: "boolean" },
} as const;
const SIDE_EFFECTS_SHOWN = 5;

/** The policy, set to change one of its files alone. */
function editing(policy: Policy, into: Source | undefined): [ClaudePolicy, Source] {
  if (!isClaudePolicy(policy))
    throw new InputError(`fix prints a settings file, and a ${engineOf(policy).noun} has none.`);
  const source = into ?? CHANGED_FIRST.find((one) => policy.settings[one] !== undefined) ?? "project";
  const { files, notes } = compiledFor(policy);
  const [note] = files.some(({ status }) => status !== "loaded") ? notes : [];
  if (note) throw new InputError(note.text);
  const settings = { [source]: "{}\n", ...policy.settings };
  // An exception needs the hook, which the printed file does not install.
  return [
    { ...policy, settings, exceptions: [], context: { ...policy.context, onlyFileToChange: source } },
    source,
  ];
}

function warnOfShifts(shifts: readonly { call: Call; before: Decision; after: Decision }[]): void {
  for (const { call, before, after } of shifts.slice(0, SIDE_EFFECTS_SHOWN))
    printWarning(`this also goes from ${before} to ${after}: ${oneLine(describeCall(call))}`);
  if (shifts.length > SIDE_EFFECTS_SHOWN) printWarning("so do more calls like these.");
}

function warnOfSideEffects({ looser }: Comparison, requirements: readonly Requirement[]): void {
  const named = new Set(requirements.map(({ call }) => subjectOf(call)));
  warnOfShifts(looser.filter(({ call }) => !named.has(subjectOf(call))));
}

function closing(
  analysis: PolicyAnalysis,
  start: ClaudePolicy,
  guarantees: readonly Guarantee[],
): ClaudePolicy {
  return guarantees.reduce((policy, guarantee) => {
    const { edits, bystanders } = analysis.closeGuarantee(policy, guarantee);
    warnOfShifts(bystanders);
    return applyEdits(policy, edits);
  }, start);
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, OPTIONS);
  required(
    "--project FILE, or another settings file,",
    CHANGED_FIRST.find((source) => values[source]) ?? values.policy,
  );
  const requirements = GOALS.flatMap((expect) =>
    (values[expect] ?? []).map((command) => ({ call: bashCall(command), expect })),
  );
  required("--guarantee, --allow, --ask or --deny", requirements[0] ?? values.guarantee);
  if (requirements.some(({ call }) => subjectOf(call).trim() === ""))
    throw new InputError("A command cannot be empty.");
  const [policy, source] = editing(
    await policyFromFlags(values),
    oneOf("--into", values.into, CHANGED_FIRST),
  );
  const guarantees = guaranteesFromFlags(policy, values);

  const analysis = await loadAnalysis();
  const closed = inContext(closing(analysis, policy, guarantees), { mode: values.mode ?? "default" });
  const solution = analysis.satisfy(closed, requirements, {
    mayWeakenDeny: values["weaken-deny"],
    acceptsRisk: values["accept-risk"],
  });
  if (solution.refusal) {
    printError(plainText(solution.refusal));
    return EXIT.failed;
  }
  const fixed = { ...solution.policy, context: policy.context };
  for (const { guarantee, examples } of guarantees.length > 0
    ? analysis.audit(fixed, guarantees).results
    : []) {
    if (!examples[0]) continue;
    printError(
      `No rules in the ${source} settings close ${guarantee.id}. This would still get through: ${oneLine(describeCall(examples[0].call))}`,
    );
    return EXIT.failed;
  }
  for (const { caution, worstCase } of solution.applied) {
    if (caution) printWarning(plainText(caution));
    if (worstCase?.isRisky) printWarning(`This change is not safe. ${explainWorstCase(worstCase)}`);
  }
  warnOfSideEffects(analysis.comparePolicies(closed, solution.policy), requirements);
  await write(fixed.settings[source] ?? "");
  return EXIT.ok;
}
