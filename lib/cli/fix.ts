import type { Comparison } from "../analysis/compare/compare";
import { GOALS } from "../analysis/fixes/proposal";
import type { Requirement } from "../analysis/fixes/satisfy";
import { loadAnalysis } from "../engines/analysers";
import { compiledFor, isClaudePolicy, MODES, type ClaudePolicy } from "../engines/claude";
import { bashCall, describeCall, subjectOf } from "../trace/call";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { readPolicyAt } from "./files";
import { oneLine, printError, printWarning, write } from "./output";

export const help = `Print project settings changed as little as it takes to decide these commands as you say.

Usage: whyask fix --project FILE [--allow COMMAND]… [--ask COMMAND]… [--deny COMMAND]…

  --allow COMMAND  has to run unasked
  --ask COMMAND    has to ask
  --deny COMMAND   has to be denied
  --mode MODE      the mode to judge in (default: default)
  --weaken-deny    deny rules may be narrowed or removed

The file itself is not changed. What else gets looser is listed on standard error.
It exits 1, and says why, when no set of rules can do it.`;

const COMMANDS = { type: "string", multiple: true } as const;
const SIDE_EFFECTS_SHOWN = 5;

async function loadProject(path: string, mode: string | undefined): Promise<ClaudePolicy> {
  const policy = await readPolicyAt(path, "project");
  if (
    !isClaudePolicy(policy) ||
    policy.settings.project === undefined ||
    Object.keys(policy.settings).length > 1
  )
    throw new InputError(`${path} is a policy file. --project takes a settings file.`);
  const [note] = compiledFor(policy).files.some(({ status }) => status !== "loaded")
    ? compiledFor(policy).notes
    : [];
  if (note) throw new InputError(`${path}: ${note.text}`);
  return { ...policy, context: { ...policy.context, mode: oneOf("--mode", mode, MODES) ?? "default" } };
}

function warnOfSideEffects({ looser }: Comparison, requirements: readonly Requirement[]): void {
  const named = new Set(requirements.map(({ call }) => subjectOf(call)));
  const others = looser.filter(({ call }) => !named.has(subjectOf(call)));
  for (const { call, before: was, after: is } of others.slice(0, SIDE_EFFECTS_SHOWN))
    printWarning(`this also goes from ${was} to ${is}: ${oneLine(describeCall(call))}`);
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    project: { type: "string" },
    allow: COMMANDS,
    ask: COMMANDS,
    deny: COMMANDS,
    mode: { type: "string" },
    "weaken-deny": { type: "boolean" },
  });
  const path = required("--project FILE", values.project);
  const requirements = GOALS.flatMap((expect) =>
    (values[expect] ?? []).map((command) => ({ call: bashCall(command), expect })),
  );
  required("--allow, --ask or --deny", requirements[0]);
  if (requirements.some(({ call }) => subjectOf(call).trim() === ""))
    throw new InputError("A command cannot be empty.");
  const policy = await loadProject(path, values.mode);

  const { satisfy, comparePolicies } = await loadAnalysis();
  const solution = satisfy(policy, requirements, { mayWeakenDeny: values["weaken-deny"] });
  if (solution.refusal) {
    printError(plainText(solution.refusal));
    return EXIT.failed;
  }
  for (const { caution } of solution.applied) if (caution) printWarning(plainText(caution));
  warnOfSideEffects(comparePolicies(policy, solution.policy), requirements);
  await write(solution.policy.settings.project ?? "");
  return EXIT.ok;
}
