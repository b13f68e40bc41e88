import { maySetMode } from "../../claude/mode";
import { sourceAnchor } from "../../claude/path-pattern";
import { repairSettings } from "../../claude/repair";
import type { Problem, SettingsFile } from "../../claude/settings";
import { credentialIn } from "../../policy/credentials";
import { bashCall } from "../../trace/call";
import { callsFor } from "../examples/calls";
import { firstTrace, type Rule, type Survey } from "../survey";
import { exampleOf, removalOf, replacementOf, type Finding } from "./finding";

function located({ line, column, message }: Problem): string {
  return `Line ${line}, column ${column}: ${message}`;
}

function findDropped({ source, status, problems }: SettingsFile, survey: Survey): Finding[] {
  const error = problems.find(({ severity }) => severity === "error");
  if (!error) return [];
  const lost = survey.rules.filter((rule) => rule.source === source);
  const calls = lost.slice(0, 20).flatMap((rule) => callsFor(rule, survey).slice(0, 1));
  const text = repairSettings(survey.policy.settings[source] ?? "");
  const isFatal = status === "fatal";
  return [
    {
      code: "file-dropped",
      severity: "error",
      heading: [
        isFatal ? "Claude Code refuses to start" : `Claude Code ignores all of the ${source} settings`,
      ],
      message: [
        `${located(error)} `,
        isFatal
          ? "The managed settings have to be valid JSON."
          : `No rule in the ${source} settings is in force, deny rules included.`,
      ],
      example: exampleOf(
        firstTrace(survey.decide, calls, ({ matches }) => matches.every(({ inactive }) => inactive)),
      ),
      fix:
        text === undefined
          ? undefined
          : { title: "Repair the JSON", steps: [{ kind: "rewrite", source, text }] },
    },
  ];
}

function findIgnored({ source, problems }: SettingsFile): Finding[] {
  return problems
    .filter(({ severity }) => severity === "warning")
    .map((problem) => ({
      code: "ignored-setting",
      severity: problem.code === "misplaced-list" ? "error" : "warning",
      heading: [`Parts of the ${source} settings that Claude Code skips`],
      message: [located(problem)],
    }));
}

function findIgnoredMode(file: SettingsFile, survey: Survey): Finding[] {
  const { source, defaultMode: mode } = file;
  if (!mode || maySetMode(file, mode)) return [];
  return [
    {
      code: "ignored-mode",
      severity: "warning",
      heading: ["A mode that its file may not set"],
      message: [
        `The ${source} settings set `,
        { code: `"defaultMode": "${mode}"` },
        ", which counts only in managed, flag and user settings. Claude Code ignores it without a word.",
      ],
      example: exampleOf(survey.decide(bashCall("make install"))),
      fix: { title: "Remove the setting", steps: [{ kind: "remove-mode", source }] },
    },
  ];
}

export function findInFile(file: SettingsFile, survey: Survey): Finding[] {
  return [...findDropped(file, survey), ...findIgnored(file), ...findIgnoredMode(file, survey)];
}

const SYSTEM_FOLDER =
  /^\/(Users|home|etc|tmp|var|usr|opt|private|root|mnt|Volumes|proc|sys|srv|Library|[a-z])(\/|$)/;

export function findRelativeAnchor(rule: Rule, survey: Survey): Finding | undefined {
  const { parsed, source, list } = rule;
  if (parsed.kind !== "path" || !SYSTEM_FOLDER.test(parsed.content)) return undefined;
  const intended = rule.text.replace("(", "(/");
  const calls = callsFor({ ...rule, text: intended }, survey);
  const trace = firstTrace(survey.decide, calls, ({ matches }) =>
    matches.every((match) => match.rule.text !== rule.text),
  );
  if (!trace) return undefined;
  return {
    code: "relative-anchor",
    // A project can have a `tmp` or `etc` of its own, but hardly a home folder.
    severity: list !== "allow" && /^\/(Users|home|root)\//.test(parsed.content) ? "error" : "warning",
    heading: ["Paths that look absolute and are not"],
    rule,
    message: [
      `In ${source} settings, one leading slash starts at `,
      { code: sourceAnchor(source, survey.compiled.context) },
      ". An absolute path takes two: ",
      { code: intended },
      ".",
    ],
    example: exampleOf(trace),
    fix: replacementOf(rule, intended),
  };
}

export function findCredential(rule: Rule, survey: Survey): Finding | undefined {
  const kind = credentialIn(rule.text);
  if (kind === undefined) return undefined;
  return {
    code: "credential",
    severity: "error",
    heading: ["Rules that seem to hold a credential"],
    rule,
    message: [
      `It seems to hold ${kind}. Anyone who can read the file has it, so revoke it as well as removing the rule.`,
    ],
    example: exampleOf(firstTrace(survey.decide, callsFor(rule, survey), () => true)),
    fix: rule.list === "allow" ? removalOf(rule) : undefined,
  };
}
