import { firstTrace, matched } from "../../../analysis/examples/traces";
import { exampleOf, removalOf, replacementOf, type Finding } from "../../../analysis/findings/finding";
import type { Setting } from "../../../effects/run-actions";
import { SHOWS_SECRET_FILE } from "../../../effects/sensitive";
import { credentialIn } from "../../../policy/credentials";
import type { PlacedRule } from "../../../policy/edit";
import { settingOf } from "../../../policy/policy";
import { bashCall, subjectOf } from "../../../trace/call";
import { decidingRule } from "../../../trace/explain";
import type { Decide } from "../../../trace/trace";
import { compileHarness } from "../decide";
import { listProblems } from "../lists";
import type { HarnessPolicy } from "../policy";
import { harnessRules } from "../rows";
import { harnessCommand } from "./example-command";
import { risksThrough } from "./reach";

function findInvalid({ harness }: HarnessPolicy, rules: readonly PlacedRule[]): Finding[] {
  return listProblems(harness).map(({ list, index, message }) => ({
    code: "invalid-row",
    severity: "error",
    heading: ["Rows that keep the gate from starting"],
    rule: rules.find((rule) => rule.source === list && rule.index === index),
    message: [message],
  }));
}

function findInRule(
  rule: PlacedRule,
  decide: Decide,
  setting: Setting,
  isRepeat: boolean,
): Finding | undefined {
  const command = harnessCommand(rule);
  const trace = decide(bashCall(command));
  const shown = { rule, example: exampleOf(trace), fix: removalOf(rule) };
  const credential = credentialIn(rule.text);
  if (credential) {
    const heading = ["Rules that seem to hold a credential"];
    return {
      code: "credential",
      severity: "error",
      heading,
      message: [`It seems to hold ${credential}.`],
      ...shown,
    };
  }
  if (isRepeat) {
    const [heading, message] = [["Rules that are written twice"], ["An earlier row says the same."]];
    return { code: "repeated", severity: "info", heading, message, isClutter: true, ...shown };
  }
  if (rule.list !== "allow") return undefined;

  const winner = decidingRule(trace);
  if (winner?.list === "deny" && matched(trace, rule))
    return {
      code: "partly-shadowed",
      severity: "warning",
      heading: ["Rules that lose to the dangerous pattern ", { code: winner.text }],
      message: [
        "Dangerous patterns are checked first, and this one matches the plainest command that the rule allows.",
      ],
      ...shown,
    };

  const runs = (line: string): Finding["example"] =>
    exampleOf(
      firstTrace(
        decide,
        [bashCall(line)],
        (one) => one.outcome.decision === "allow" && decidingRule(one)?.text === rule.text,
      ),
    );
  const broad = {
    code: "too-broad",
    severity: "warning",
    heading: ["Rules that are broader than they look"],
    rule,
  } as const;
  const unanchored = !rule.text.startsWith("^") && runs(`sh script.sh ${command}`);
  if (unanchored) {
    const message = [
      "Without ",
      { code: "^" },
      " it matches anywhere, so any command passes that has these words added.",
    ];
    return { ...broad, message, example: unanchored, fix: replacementOf(rule, `^(?:${rule.text})`) };
  }
  // What a row spells out in full is no surprise to its author.
  const isSpeltOut = (line: string): boolean => rule.text.endsWith("$") && line === command;
  for (const { call, does } of risksThrough(rule, setting)) {
    // No list applies to the Read tool, so a row for `cat` adds nothing. The `secrets` guarantee says it once.
    if (does === SHOWS_SECRET_FILE.does) continue;
    const example = !isSpeltOut(subjectOf(call)) && runs(subjectOf(call));
    if (example) return { ...broad, message: [`It also lets the agent ${does}.`], example, fix: shown.fix };
  }
  return undefined;
}

/** Regexes are not compared with each other, so each finding here rests on its example alone. */
export function findInHarness(policy: HarnessPolicy): Finding[] {
  const rules = harnessRules(policy.harness);
  const invalid = findInvalid(policy, rules);
  if (invalid.length > 0) return invalid;
  // Plan mode would hide every rule.
  const mode = policy.harness.mode === "plan" ? "default" : policy.harness.mode;
  const decide = compileHarness({ ...policy.harness, mode }, policy.context);
  const seen = new Set<string>();
  const findings = rules.flatMap((rule) => {
    const key = `${rule.source} ${rule.text}`;
    const isRepeat = seen.has(key);
    seen.add(key);
    return findInRule(rule, decide, settingOf(policy), isRepeat) ?? [];
  });
  return mode === policy.harness.mode
    ? findings
    : findings.map((finding) => ({ ...finding, example: undefined }));
}
