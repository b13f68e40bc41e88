import { parse } from "jsonc-parser";
import { firstTrace } from "../../../../analysis/examples/traces";
import { exampleOf, removalOf, replacementOf, type Finding } from "../../../../analysis/findings/finding";
import { credentialIn } from "../../../../policy/credentials";
import { adding, type Edit } from "../../../../policy/edit";
import { setJsonValue } from "../../../../policy/json-edit";
import { located } from "../../../../policy/json-tree";
import { bashCall } from "../../../../trace/call";
import { RULE_LISTS } from "../../../../trace/trace";
import { removingMode, replacingText } from "../../editing/apply-edits";
import { sourceAnchor, SYSTEM_FOLDER } from "../../rules/path-pattern";
import { nameOf, textOf } from "../../settings/all-files";
import { maySetMode } from "../../settings/mode";
import { repairSettings } from "../../settings/repair";
import type { SettingsFile } from "../../settings/settings";
import { isWindowsPath, toPosixPath } from "../../windows-paths";
import { spellRule } from "../../builder/spell";
import { callsFor } from "../example-calls";
import type { IndexedPolicy, IndexedRule } from "../indexed-policy";
import { findDeadHooks } from "./hooks";

const MAX_RULES_TRIED = 20;

/** A call that one of these rules names, and that is decided otherwise. */
function exampleAgainst(
  ignored: readonly Pick<IndexedRule, "text" | "list" | "source">[],
  indexed: IndexedPolicy,
): Finding["example"] {
  for (const rule of ignored.slice(0, MAX_RULES_TRIED)) {
    const trace = firstTrace(
      indexed.decide,
      callsFor(rule, indexed),
      ({ outcome }) => outcome.decision !== rule.list,
    );
    if (trace) return exampleOf(trace);
  }
  return undefined;
}

function findDropped(file: SettingsFile, indexed: IndexedPolicy): Finding[] {
  const { source, status, problems } = file;
  const error = problems.find(({ severity }) => severity === "error");
  if (!error) return [];
  const lost = indexed.rules.filter((rule) => rule.source === source && rule.file === file.path);
  const text = repairSettings(textOf(indexed.policy, file));
  const isFatal = status === "fatal";
  return [
    {
      code: "file-dropped",
      setting: { source, file: file.path, at: error },
      severity: "error",
      heading: [isFatal ? "Claude Code refuses to start" : `Claude Code ignores all of the ${nameOf(file)}`],
      message: [
        `${file.path ? `${file.path}: ` : ""}${located(error, error.message)} `,
        isFatal
          ? "It starts only with managed settings that it can read."
          : `No rule in the ${nameOf(file)} is in force, deny rules included.`,
      ],
      example: exampleAgainst(lost, indexed),
      fix:
        text === undefined ? undefined : { title: "Repair the JSON", edits: [replacingText(source, text)] },
    },
  ];
}

/** The example and the fix for a rule list that stands beside `permissions` instead of in it. */
function strayList(key: string, file: SettingsFile, indexed: IndexedPolicy): Partial<Finding> {
  const { source, status } = file;
  const text = textOf(indexed.policy, file);
  const list = RULE_LISTS.find((name) => key === JSON.stringify(name));
  const items: unknown = list && status === "loaded" && parse(text)[list];
  if (!list || !Array.isArray(items)) return {};
  const rules = items.flatMap((item) => (typeof item === "string" ? { text: item, list, source } : []));
  const edits: Edit[] = [
    replacingText(source, setJsonValue(text, [list], undefined)),
    ...rules.map((rule) => adding(source, list, rule.text)),
  ];
  return { example: exampleAgainst(rules, indexed), fix: { title: "Move the list", edits } };
}

function findIgnored(file: SettingsFile, indexed: IndexedPolicy): Finding[] {
  return file.problems
    .filter(({ severity, code }) => severity === "warning" && code !== "skipped-hook")
    .map((problem) => {
      const key = textOf(indexed.policy, file).slice(problem.offset, problem.offset + problem.length);
      const isAboutRules = /^"(permissions|allow|ask|deny)"$/i.test(key);
      return {
        code: "ignored-setting",
        setting: { source: file.source, file: file.path, at: problem },
        severity: isAboutRules ? "error" : "warning",
        heading: [`Parts of the ${nameOf(file)} that Claude Code skips`],
        message: [located(problem, problem.message)],
        ...(problem.code === "misplaced-list" && strayList(key, file, indexed)),
      };
    });
}

function findIgnoredMode(file: SettingsFile, indexed: IndexedPolicy): Finding[] {
  const { source, defaultMode: mode } = file;
  if (!mode || maySetMode(file, mode)) return [];
  return [
    {
      code: "ignored-mode",
      setting: { source, file: file.path, at: { keys: ["permissions", "defaultMode"] } },
      severity: "warning",
      heading: ["A mode that its file may not set"],
      message: [
        `The ${nameOf(file)} set `,
        { code: `"defaultMode": "${mode}"` },
        ", which counts only in managed, flag and user settings. Claude Code ignores it without a word.",
      ],
      example: exampleOf(indexed.decide(bashCall("make install"))),
      fix: { title: "Remove the setting", edits: [removingMode(source)] },
    },
  ];
}

export function findInFile(file: SettingsFile, indexed: IndexedPolicy): Finding[] {
  const findings = [
    ...findDropped(file, indexed),
    ...findIgnored(file, indexed),
    ...findIgnoredMode(file, indexed),
    ...findDeadHooks(file, textOf(indexed.policy, file)),
  ];
  // Each fix is an edit of the source's own file.
  return file.path ? findings.map((finding) => ({ ...finding, fix: undefined })) : findings;
}

export function findWindowsPath(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const { parsed, list } = rule;
  if (parsed.kind !== "path" || !isWindowsPath(parsed.content)) return undefined;
  const intended = spellRule(parsed.tool, `/${toPosixPath(parsed.content)}`);
  return {
    code: "windows-path",
    severity: list === "allow" ? "warning" : "error",
    heading: ["Windows paths that are not in the documented form"],
    rule,
    message: [
      "Claude Code documents only ",
      { code: intended },
      ". whyask reads this rule as that one, but cannot tell whether Claude Code does.",
    ],
    example: exampleOf(firstTrace(indexed.decide, callsFor(rule, indexed), () => true)),
    fix: replacementOf(rule, intended),
  };
}

export function findRelativeAnchor(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
  const { parsed, source, list } = rule;
  if (parsed.kind !== "path" || !SYSTEM_FOLDER.test(parsed.content)) return undefined;
  const intended = rule.text.replace("(", "(/");
  const calls = callsFor({ ...rule, text: intended }, indexed);
  const trace = firstTrace(indexed.decide, calls, ({ matches }) =>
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
      { code: sourceAnchor(source, indexed.compiled.context) },
      ". An absolute path takes two: ",
      { code: intended },
      ".",
    ],
    example: exampleOf(trace),
    fix: replacementOf(rule, intended),
  };
}

export function findCredential(rule: IndexedRule, indexed: IndexedPolicy): Finding | undefined {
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
    example: exampleOf(firstTrace(indexed.decide, callsFor(rule, indexed), () => true)),
    fix: rule.list === "allow" ? removalOf(rule) : undefined,
  };
}
