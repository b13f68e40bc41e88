import type { PolicyPair, Shift } from "../analysis/compare/compare";
import { loadAnalysis } from "../engines/analysers";
import { inEachMode, isClaudePolicy, MODES, SOURCES } from "../engines/claude";
import { engineOf, inContext } from "../engines/registry";
import type { Policy } from "../policy/policy";
import { describeCall } from "../trace/call";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import { oneOf, readFlags } from "./arguments";
import { comparisonText } from "./comparison-text";
import { EXIT } from "./exit-codes";
import { readPolicyAt } from "./read-policy";
import { print, printJson, warnOfSettings } from "./output";

export const help = `Show what got looser and what got stricter between two settings or policy files.

Usage: whyask diff [--json] [--source SOURCE] [--mode MODE] [--require-proof] OLD NEW

  --source SOURCE  what a settings file is: ${SOURCES.join(", ")} (default: project)
  --mode MODE      the one mode to judge in (default: default mode and the files' own;
                   a harness policy keeps its own)
  --require-proof  also exit 1 when nothing looser was found but that is not proved
  --json           print {"looser": [{"command", "before", "after", …}], "stricter": […], "proved", …}

It exits 1 when anything is looser. From strict to loose: deny, ask, classifier, allow.`;

function pairsToCompare(old: Policy, now: Policy, mode: string | undefined): PolicyPair[] {
  if (isClaudePolicy(old) || isClaudePolicy(now)) return inEachMode(old, now, oneOf("--mode", mode, MODES));
  const inMode = (policy: Policy): Policy =>
    inContext(policy, { mode: oneOf("--mode", mode, engineOf(policy).modes) });
  return [[inMode(old), inMode(now)]];
}

function toJson({ call, before, after, reason, mode }: Shift): object {
  return { command: describeCall(call), before, after, reason: plainText(reason), mode, call };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(
    args,
    {
      json: { type: "boolean" },
      source: { type: "string" },
      mode: { type: "string" },
      "require-proof": { type: "boolean" },
    },
    { allowPositionals: true },
  );
  const [oldPath, newPath, ...extra] = positionals;
  if (oldPath === undefined || newPath === undefined || extra.length > 0)
    throw new InputError("diff takes two files, OLD and NEW. See --help.");
  const source = oneOf("--source", values.source, SOURCES) ?? "project";
  const [old, now] = [await readPolicyAt(oldPath, source), await readPolicyAt(newPath, source)];
  const pairs = pairsToCompare(old, now, values.mode);
  warnOfSettings(old, `${oldPath}: `);
  warnOfSettings(now, `${newPath}: `);

  const { compareInModes } = await loadAnalysis();
  const comparison = compareInModes(pairs);
  const { looser, stricter, proved, doubts, scope } = comparison;
  if (values.json)
    await printJson({
      looser: looser.map(toJson),
      stricter: stricter.map(toJson),
      proved,
      doubts: doubts.map(plainText),
      scope: plainText(scope),
    });
  else await print(comparisonText(comparison));
  return looser.length > 0 || (values["require-proof"] && !proved) ? EXIT.failed : EXIT.ok;
}
