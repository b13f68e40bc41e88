import { comparePolicies } from "../analysis/compare/compare";
import { GOALS } from "../analysis/fixes/proposal";
import { satisfy, type Wish } from "../analysis/fixes/satisfy";
import { MODES } from "../engines/claude/context";
import { compiledFor } from "../policy/judge";
import type { ClaudePolicy } from "../policy/policy";
import { bashCall, describeCall, subjectOf } from "../trace/call";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import { oneOf, readArguments, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { loadPolicyFile } from "./files";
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
  const policy = await loadPolicyFile(path, "project");
  if (
    policy.kind !== "claude" ||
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

function warnOfSideEffects(before: ClaudePolicy, after: ClaudePolicy, wishes: readonly Wish[]): void {
  const wished = new Set(wishes.map(({ call }) => subjectOf(call)));
  const others = comparePolicies(before, after).looser.filter(({ call }) => !wished.has(subjectOf(call)));
  for (const { call, before: was, after: is } of others.slice(0, SIDE_EFFECTS_SHOWN))
    printWarning(`this also goes from ${was} to ${is}: ${oneLine(describeCall(call))}`);
}

export async function run(args: string[]): Promise<number> {
  const { values } = readArguments(args, {
    project: { type: "string" },
    allow: COMMANDS,
    ask: COMMANDS,
    deny: COMMANDS,
    mode: { type: "string" },
    "weaken-deny": { type: "boolean" },
  });
  const path = required("--project FILE", values.project);
  const wishes = GOALS.flatMap((expect) =>
    (values[expect] ?? []).map((command) => ({ call: bashCall(command), expect })),
  );
  required("--allow, --ask or --deny", wishes[0]);
  if (wishes.some(({ call }) => subjectOf(call).trim() === ""))
    throw new InputError("A command cannot be empty.");
  const policy = await loadProject(path, values.mode);

  const solution = satisfy(policy, wishes, { mayWeakenDeny: values["weaken-deny"] });
  if (solution.refusal) {
    printError(plainText(solution.refusal));
    return EXIT.failed;
  }
  for (const { caution } of solution.applied) if (caution) printWarning(plainText(caution));
  warnOfSideEffects(policy, solution.policy, wishes);
  await write(solution.policy.settings.project ?? "");
  return EXIT.ok;
}
