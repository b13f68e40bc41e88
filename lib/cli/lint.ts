import { groupFindings, SEVERITIES, type Finding, type FindingGroup } from "../analysis/findings/finding";
import { loadAnalysis } from "../engines/analysers";
import { describeCall } from "../trace/call";
import { plainText } from "../trace/sentence";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import { findMissingScripts } from "./missing-scripts";
import { oneLine, paint, paintDecision, paintSentence, print, printJson } from "./output";
import { policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";

export const help = `Report what is wrong with a policy: rules that cannot win, never fire, or allow more than they seem to.

Usage: whyask lint [--json] [--all] [SETTINGS]

  --json  print {"findings": [{"code", "severity", "rule", "message", "example", …}]}
  --all   list every finding of a group, not just the first few

It exits 1 when a finding is an error.

${SETTINGS_FLAGS_HELP}`;

const SHOWN_PER_GROUP = 5;
const LONGEST_LINE = 160;

function toJson({ code, severity, heading, rule, message, example, fix }: Finding): object {
  return {
    code,
    severity,
    group: plainText(heading),
    ...(rule && { rule: rule.text, list: rule.list, source: rule.source, place: rule.place }),
    message: plainText(message),
    ...(example && { example: describeCall(example.call), ...example }),
    fix: fix?.title,
  };
}

function clipped(text: string): string {
  return oneLine(text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text);
}

function findingLines({ rule, message, example }: Finding, previous: Finding | undefined): string[] {
  const isSaid = previous && plainText(previous.message) === plainText(message);
  const mode = example?.mode ? ` (in ${example.mode} mode)` : "";
  return [
    ...(rule ? [`  ${rule.list} ${paint("bold", clipped(rule.text))}  ${paint("dim", rule.place)}`] : []),
    ...(isSaid ? [] : [`${rule ? "    " : "  "}${paintSentence(message)}`]),
    ...(example
      ? [`    ${paintDecision(example.decision)}${mode}: ${clipped(describeCall(example.call))}`]
      : []),
  ];
}

function groupText({ code, severity, heading, findings }: FindingGroup, limit: number): string {
  const hidden = findings.length - limit;
  return [
    `${paint("bold", severity)}: ${paintSentence(heading)} ${paint("dim", `[${code}]`)}`,
    ...findings.slice(0, limit).flatMap((finding, index) => findingLines(finding, findings[index - 1])),
    ...(hidden > 0 ? [`  and ${hidden} more (--all lists them)`] : []),
  ].join("\n");
}

function tally(findings: readonly Finding[]): string {
  const counts = SEVERITIES.map(
    (one) => `${one}: ${findings.filter(({ severity }) => severity === one).length}`,
  );
  const pointer = paint("dim", "To look up a [code], run: whyask explain CODE");
  return findings.length === 0 ? "No findings." : `${counts.join(", ")}\n${pointer}`;
}

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, {
    ...SETTINGS_FLAGS,
    json: { type: "boolean" },
    all: { type: "boolean" },
  });
  const { findingsOf } = await loadAnalysis();
  const policy = await policyFromFlags(values);
  const groups = groupFindings([
    ...findingsOf(policy).flatMap((group) => group.findings),
    ...findMissingScripts(policy),
  ]);
  const findings = groups.flatMap((group) => group.findings);
  const limit = values.all ? Infinity : SHOWN_PER_GROUP;
  if (values.json) await printJson({ findings: findings.map(toJson) });
  else await print([...groups.map((group) => groupText(group, limit)), tally(findings)].join("\n\n"));
  return findings.some(({ severity }) => severity === "error") ? EXIT.failed : EXIT.ok;
}
