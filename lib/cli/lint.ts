import { sortByAcceptance } from "../analysis/findings/accepted";
import { cleanUpEdits, groupFindings, SEVERITIES, type Finding } from "../analysis/findings/finding";
import { loadAnalysis } from "../engines/analysers";
import { isClaudePolicy } from "../engines/claude";
import { applyEdits } from "../engines/writers";
import { describeEdit } from "../policy/edit";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { count } from "../trace/sentence";
import { checkNotManaged, saveFiles } from "../workspace/save";
import { oneOf, readFlags } from "./arguments";
import { readBaseline, writeBaseline } from "./baseline";
import { EXIT } from "./exit-codes";
import { findingsAnswer, remarkOf } from "./findings-report";
import { locatedPolicy, SHARED_FLAG, SHARED_HELP } from "./located-policy";
import { findMissingScripts } from "./missing-scripts";
import { oneLine, print, printError, printWarning } from "./output";
import { fingerprintsOf } from "./results/fingerprint";
import { Locator } from "./results/locator";
import { FORMAT_FLAGS, FORMAT_HELP, printerFor, type Printer } from "./results/printer";
import { editsBetween } from "./review-and-write";
import { SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";

export const help = `Report what is wrong with a policy: rules that cannot win, never fire, or allow more than they seem to.

Usage: whyask lint [--format FORMAT] [--fix] [--baseline FILE] [SETTINGS]

${FORMAT_HELP}
  --json           print {"findings": [{"code", "severity", "rule", "file", "line", "message", …}]}
  --all            list every finding of a group, not just the first few
${SHARED_HELP}
  --fix            first remove the rules whose removal changes no decision, after a checkpoint
                   that whyask undo restores
  --baseline FILE  leave out the findings that this file lists
  --write-baseline FILE
                   list today's findings there
  --fail-on LEVEL  error (the default), warning or info

It exits 1 when a finding is at that level or worse. Findings that the policy accepts, with a reason
under "accepted", are left out.

${SETTINGS_FLAGS_HELP}`;

const OPTIONS = {
  ...SETTINGS_FLAGS,
  ...FORMAT_FLAGS,
  ...SHARED_FLAG,
  all: { type: "boolean" },
  fix: { type: "boolean" },
  baseline: { type: "string" },
  "write-baseline": { type: "string" },
  "fail-on": { type: "string" },
} as const;

/** The most serious first. */
async function findingsIn(policy: Policy): Promise<Finding[]> {
  const found = (await loadAnalysis()).findingsOf(policy).flatMap((group) => group.findings);
  return groupFindings([...found, ...findMissingScripts(policy)]).flatMap((group) => group.findings);
}

/** Writes the clean-up, and gives the policy as it then is. */
async function cleanUp({ policy, files }: Locator, { format, nameFile }: Printer): Promise<Policy> {
  if (!isClaudePolicy(policy) || Object.keys(files.paths).length === 0)
    throw new InputError("--fix changes settings files, and not a policy file. Name them beside --policy.");
  const say = format === "text" ? (text: string) => print(`${text}\n`) : printError;
  const edits = cleanUpEdits(groupFindings(sortByAcceptance(policy, await findingsIn(policy)).standing));
  if (edits.length === 0) {
    await say("No rule can be removed without changing a decision, so nothing was changed.");
    return policy;
  }
  const after = applyEdits(policy, edits);
  const changes = editsBetween({ before: policy, after, paths: files.paths });
  for (const { path } of changes) await checkNotManaged(path);
  const { id } = await saveFiles(changes, "whyask lint --fix");
  await say(
    [
      `Removed ${count(edits.length, "rule")} from ${changes.map(({ path }) => oneLine(nameFile(path))).join(" and ")}:`,
      ...edits.map((edit) => `  ${oneLine(describeEdit(edit).text)}`),
      `To take it back: whyask undo ${id}`,
    ].join("\n"),
  );
  return after;
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, OPTIONS);
  const printer = printerFor(values);
  const failing = SEVERITIES.indexOf(oneOf("--fail-on", values["fail-on"], SEVERITIES) ?? "error");
  const { baseline, "write-baseline": newBaseline } = values;
  if (baseline !== undefined && newBaseline !== undefined)
    throw new InputError("Give --baseline or --write-baseline, not both.");
  const known = baseline === undefined ? new Set<string>() : await readBaseline(baseline);

  const { locator: given } = await locatedPolicy(values);
  const locator = values.fix ? new Locator(await cleanUp(given, printer), given.files) : given;
  const { standing, accepted, idle } = sortByAcceptance(locator.policy, await findingsIn(locator.policy));
  for (const { code, rule } of idle)
    printWarning(
      oneLine(`The policy accepts ${code}${rule ? ` for ${rule}` : ""}, and there is no such finding.`),
    );

  const ids = fingerprintsOf(standing.map((finding) => remarkOf(finding, locator)));
  const named = standing.map((finding, index) => ({ ...finding, id: ids[index] ?? "" }));
  if (newBaseline !== undefined) {
    await writeBaseline(newBaseline, named);
    printError(
      `Wrote ${count(named.length, "finding")} to ${newBaseline}. Give it as --baseline from now on.`,
    );
  }
  const isKnown = ({ id }: { id: string }): boolean => newBaseline !== undefined || known.has(id);
  const findings = named.filter((finding) => !isKnown(finding));
  const linted = { findings, accepted: [...accepted, ...named.filter(isKnown)] };
  await printer.print(findingsAnswer(linted, locator, printer, values.all));
  return findings.some(({ severity }) => SEVERITIES.indexOf(severity) <= failing) ? EXIT.failed : EXIT.ok;
}
