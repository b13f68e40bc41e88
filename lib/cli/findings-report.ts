// Findings in each output format.
import { groupFindings, SEVERITIES, type Finding, type FindingGroup } from "../analysis/findings/finding";
import { describeCall } from "../trace/call";
import { count, plainText, type Sentence } from "../trace/sentence";
import { oneLine, paint, paintDecision, paintSentence } from "./output";
import type { Locator } from "./results/locator";
import type { Answer, Printer } from "./results/printer";
import { describeLocation, type Location, type Remark } from "./results/report";

const SHOWN_PER_GROUP = 5;
const LONGEST_LINE = 160;
const LINE_AND_COLUMN = /Line \d+, column \d+: /;

function locationOf({ rule, setting }: Finding, locator: Locator): Location {
  return setting ? locator.setting(setting) : rule ? locator.rule(rule) : locator.whole();
}

/** The location is given apart. */
function messageOf({ message }: Finding): Sentence {
  return message.map((piece) => (typeof piece === "string" ? piece.replace(LINE_AND_COLUMN, "") : piece));
}

function clipped(text: string): string {
  return text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
}

export function remarkOf(finding: Finding, locator: Locator): Remark {
  const { code, severity, rule, example, setting } = finding;
  // An annotation is read by more people than the file.
  const named =
    rule && code !== "credential" ? [`The ${rule.list} rule `, { code: clipped(rule.text) }, ": "] : [];
  const mode = example?.mode ? ` in ${example.mode} mode` : "";
  // A path on this machine would make a baseline wrong on the next.
  const { cwd, home } = locator.policy.context;
  const said = plainText(messageOf(finding)).replaceAll(cwd, "").replaceAll(home, "");
  return {
    id: code,
    severity,
    at: locationOf(finding, locator),
    message: [...named, ...messageOf(finding)],
    details:
      example && code !== "credential"
        ? [
            [
              "The verdict on ",
              { code: clipped(describeCall(example.call)) },
              ` is ${example.decision}${mode}.`,
            ],
          ]
        : [],
    subject: rule ? `${rule.source} ${rule.list} ${rule.text}` : `${setting?.source} ${said}`,
  };
}

export interface Linted {
  readonly findings: readonly Finding[];
  /** In the policy with a reason, or in the baseline without one. */
  readonly accepted: readonly (Finding & { readonly reason?: string })[];
}

function tally({ findings, accepted }: Linted): string {
  const counts = SEVERITIES.map(
    (one) => `${one}: ${findings.filter(({ severity }) => severity === one).length}`,
  );
  if (findings.length > 0)
    return [...counts, ...(accepted.length > 0 ? [`accepted: ${accepted.length}`] : [])].join(", ");
  return accepted.length > 0
    ? `No new findings, and ${count(accepted.length, "accepted one")}.`
    : "No findings.";
}

export function findingsAnswer(linted: Linted, locator: Locator, printer: Printer, showsAll = false): Answer {
  const { findings, accepted } = linted;
  const limit = showsAll ? Infinity : SHOWN_PER_GROUP;

  function toJson(finding: Finding & { readonly reason?: string }): object {
    const { code, severity, heading, rule, message, example, fix, reason } = finding;
    return {
      code,
      severity,
      group: plainText(heading),
      ...(rule && { rule: rule.text, list: rule.list, source: rule.source, place: rule.place }),
      ...printer.fieldsOf(locationOf(finding, locator)),
      message: plainText(message),
      ...(example && { example: describeCall(example.call), ...example }),
      fix: fix?.title,
      reason,
    };
  }

  function linesOf(finding: Finding, previous: Finding | undefined): string[] {
    const { rule, message, example } = finding;
    const place = paint("dim", oneLine(describeLocation(locationOf(finding, locator), printer.nameFile)));
    const isSaid = previous && plainText(previous.message) === plainText(message);
    const mode = example?.mode ? ` (in ${example.mode} mode)` : "";
    return [
      `  ${rule ? `${rule.list} ${paint("bold", oneLine(clipped(rule.text)))}  ` : ""}${place}`,
      ...(isSaid ? [] : [`    ${paintSentence(messageOf(finding))}`]),
      ...(example
        ? [`    ${paintDecision(example.decision)}${mode}: ${oneLine(clipped(describeCall(example.call)))}`]
        : []),
    ];
  }

  function groupText({ code, severity, heading, findings }: FindingGroup): string {
    const hidden = findings.length - limit;
    return [
      `${paint("bold", severity)}: ${paintSentence(heading)} ${paint("dim", `[${code}]`)}`,
      ...findings.slice(0, limit).flatMap((finding, index) => linesOf(finding, findings[index - 1])),
      ...(hidden > 0 ? [`  and ${hidden} more (--all lists them)`] : []),
    ].join("\n");
  }

  const pointer =
    findings.length > 0 ? `\n${paint("dim", "To look up a [code], run: whyask explain CODE")}` : "";
  return {
    text: () => [...groupFindings(findings).map(groupText), tally(linted) + pointer].join("\n\n"),
    json: () => ({
      findings: findings.map(toJson),
      ...(accepted.length > 0 && { accepted: accepted.map(toJson) }),
    }),
    report: () => ({
      command: "lint",
      headline: [tally(linted)],
      remarks: findings.map((one) => remarkOf(one, locator)),
    }),
  };
}
