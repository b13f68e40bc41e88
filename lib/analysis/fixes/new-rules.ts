import type { Source } from "../../engines/claude/context";
import { ruleChoices } from "../../policy/builder/choices";
import { spellRule } from "../../policy/builder/spell";
import { parseShell } from "../../shell/bash/parse";
import { callOf, subjectOf, type Call } from "../../trace/call";
import { rootOutcome, type Outcome, type RuleList, type Trace } from "../../trace/trace";
import { whyTooBroad } from "../findings/broad";
import type { Survey } from "../survey";

/** Where a new rule counts: in the file that already holds the most rules, unless that file cannot take it. */
export function homeFor({ compiled }: Survey): Source {
  const usable = (["project", "local", "user", "flag"] as const).filter(
    (source) =>
      !(source === "project" && compiled.context.untrusted) &&
      compiled.files.every((file) => file.source !== source || file.status === "loaded"),
  );
  const sizeOf = (source: Source): number =>
    compiled.files.find((file) => file.source === source)?.rules.length ?? -1;
  return usable.toSorted((one, other) => sizeOf(other) - sizeOf(one))[0] ?? "local";
}

/** A program and its subcommands. A prefix that ends in a file name or a flag is hardly wider than the exact line. */
const SUBCOMMAND_RULE = /^Bash\((\w+=\S* )*\S+( [a-z][a-z-]*)* \*\)$/;

/** Rules for one simple call: the exact call, then its subcommands, then its program. No allow is too broad. */
export function rulesFor(call: Call, list: RuleList, survey: Survey): string[] {
  const [group] = ruleChoices(call, { list, source: homeFor(survey), context: survey.compiled.context });
  return (group?.choices ?? [])
    .map(({ rule }) => rule)
    .toReversed()
    .filter((rule, index) => index === 0 || call.tool !== "Bash" || SUBCOMMAND_RULE.test(rule))
    .filter((rule) => list !== "allow" || !whyTooBroad(rule));
}

function withoutRedirects(command: string): string {
  const [part] = parseShell(command).parts;
  if (!part?.redirects.length) return command;
  return [...part.assignments, ...part.words].map(({ text }) => text).join(" ");
}

/** Each part as a call of its own. A call that has no parts stands for itself. */
export function piecesOf(trace: Trace): { call: Call; outcome: Outcome }[] {
  const pieces = trace.parts.map(({ range, outcome }) => ({
    call: callOf(trace.call.tool, withoutRedirects(subjectOf(trace.call).slice(range.start, range.end))),
    outcome,
  }));
  return pieces.length > 0 ? pieces : [trace];
}

/** Allow rules for just the parts that still need them. `width` counts steps from the exact rule outwards. */
export function neededAllows(trace: Trace, width: number, survey: Survey): string[] {
  const allowing = (call: Call): string[] =>
    rulesFor(call, "allow", survey)
      .slice(0, width + 1)
      .slice(-1);
  const { cause, detail = "" } = rootOutcome(trace.outcome);
  const line = subjectOf(trace.call).trim();
  switch (cause.remedy ?? "allow-rule") {
    case "exact-rule":
      // A `*` in the line would be a wildcard in the rule.
      return line.includes("*") ? [] : [spellRule("Bash", line)];
    case "path-rule":
      return allowing(callOf(cause.id === "outside-read" ? "Read" : "Edit", detail));
    case "allow-rule":
      return piecesOf(trace).flatMap(({ call, outcome }) =>
        outcome.decision === "allow" ? [] : allowing(call),
      );
    default:
      return [];
  }
}
