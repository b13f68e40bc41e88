import { GOALS } from "../analysis/fixes/proposal";
import type { Requirement } from "../analysis/fixes/satisfy";
import { SOURCES, type ClaudePolicy, type Source } from "../engines/claude";
import { bashCall, subjectOf } from "../trace/call";
import { InputError } from "../trace/input-error";
import { oneOf, readFlags, required } from "./arguments";
import { EXIT } from "./exit-codes";
import { findPrompt } from "./find-prompt";
import { GUARANTEE_FLAGS, GUARANTEE_FLAGS_HELP, guaranteesFromFlags } from "./guarantees";
import { print, printError, printWarning, write } from "./output";
import { editsBetween, reviewAndWrite } from "./review-and-write";
import { pathsFromFlags, policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";
import { FILE_FOR_A_PROMPT, fixable, solve } from "./solve";

/** Of several files, the first of these is the one to change. */
const CHANGED_FIRST: readonly Source[] = ["project", "local", "user", "flag", "managed"];

export const help = `Change a settings file as little as it takes to decide commands as you say, or to close a guarantee.

Usage: whyask fix SETTINGS [--allow COMMAND]… [--ask COMMAND]… [--deny COMMAND]… [--guarantee ID]…
       whyask fix --write [--yes] [SETTINGS] …

  --allow COMMAND  has to run unasked
  --ask COMMAND    has to ask
  --deny COMMAND   has to be denied
  --call ID        a call of this project's history, as whyask why names it, has to run
                   unasked in the mode and directory that it had
${GUARANTEE_FLAGS_HELP}
  --into SOURCE    which file to change and print (default: the first there is of
                   ${CHANGED_FIRST.join(", ")}); the others count, and stay as they are
  --weaken-deny    deny rules may be narrowed or removed
  --accept-risk    where no safe change exists, take one that lets something else risky run
  --write          show the difference and what gets looser, ask, and change the real file after a
                   checkpoint that whyask undo restores; with no --into, another file may be changed
                   if the first cannot do it, but never a managed one
  --yes            with --write, do not ask

Without --write, the changed file is printed, and what else is decided differently is listed on
standard error. Without --mode, commands are judged in default mode, and guarantees in the mode
that the settings set.
It exits 1, and says why, when no set of rules can do it safely.

${SETTINGS_FLAGS_HELP}`;

const COMMANDS = { type: "string", multiple: true } as const;
const OPTIONS = {
  ...SETTINGS_FLAGS,
  ...GUARANTEE_FLAGS,
  allow: COMMANDS,
  ask: COMMANDS,
  deny: COMMANDS,
  call: { type: "string" },
  into: { type: "string" },
  "weaken-deny": { type: "boolean" },
  "accept-risk": { type: "boolean" },
  write: { type: "boolean" },
  yes: { type: "boolean" },
} as const;

function firstFileOf({ settings }: ClaudePolicy, sources: readonly Source[]): Source {
  return sources.find((source) => settings[source] !== undefined) ?? "project";
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, OPTIONS);
  const isNamed = SOURCES.some((source) => values[source] !== undefined);
  if (!values.write && values.call === undefined)
    required("--project FILE, or another settings file, or --write,", isNamed || values.policy);
  if (values.yes && !values.write) throw new InputError("--yes goes with --write.");
  if (values.write && values.policy !== undefined && !isNamed)
    throw new InputError("--write changes settings files, and not a policy file. Name them beside --policy.");
  const into = oneOf("--into", values.into, CHANGED_FIRST);
  if (values.write && into === "managed") throw new InputError("Managed settings are never written.");

  const commands: Requirement[] = GOALS.flatMap((expect) =>
    (values[expect] ?? []).map((command) => ({ call: bashCall(command), expect })),
  );
  required("--guarantee, --allow, --ask or --deny", commands[0] ?? values.guarantee ?? values.call);
  if (commands.some(({ call }) => subjectOf(call).trim() === ""))
    throw new InputError("A command cannot be empty.");
  const found = values.call === undefined ? undefined : await findPrompt(values, values.call);
  const policy = fixable(found?.policy ?? (await policyFromFlags(values)));
  const paths = await pathsFromFlags({ ...values, cwd: found?.prompt.context.cwd ?? values.cwd });

  const first = firstFileOf(
    policy,
    CHANGED_FIRST.filter((source) => !values.write || source !== "managed"),
  );
  const usual = found && paths.local ? FILE_FOR_A_PROMPT : first;
  const solved = await solve(policy, {
    requirements: found ? [...commands, { call: found.prompt.call, expect: "allow" }] : commands,
    guarantees: guaranteesFromFlags(policy, values),
    mode: found ? undefined : (values.mode ?? "default"),
    sources: into ? [into] : values.write ? [usual, "any"] : [usual],
    mayWeakenDeny: values["weaken-deny"],
    acceptsRisk: values["accept-risk"],
  });
  if (solved.refusal !== undefined) {
    printError(solved.refusal + (solved.isTooRisky ? " To take it even so, pass --accept-risk." : ""));
    return EXIT.failed;
  }
  for (const warning of solved.cautions) printWarning(warning);
  if (!values.write) {
    for (const warning of solved.sideEffects) printWarning(warning);
    await write(solved.policy.settings[into ?? usual] ?? "{}\n");
    return EXIT.ok;
  }
  const change = { before: policy, after: solved.policy, paths };
  if (editsBetween(change).length === 0) await print("The settings do that already, so nothing was changed.");
  else await reviewAndWrite([change], { label: "whyask fix --write", isConfirmed: values.yes });
  return EXIT.ok;
}
