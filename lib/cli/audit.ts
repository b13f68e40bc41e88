import { explainBeyond, headlineOf } from "../analysis/guarantees/explain";
import { loadAnalysis } from "../engines/analysers";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import {
  breachToJson,
  GUARANTEE_FLAGS,
  GUARANTEE_FLAGS_HELP,
  guaranteesFromFlags,
  resultLines,
  resultToJson,
} from "./guarantees";
import { paint, paintSentence, print, printJson, warnOfSettings } from "./output";
import { policyFromFlags, SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";

export const help = `Search for ways in which something risky can run without a prompt. Nothing is run.

Usage: whyask audit [SETTINGS] [--guarantee ID]… [--json]

${GUARANTEE_FLAGS_HELP}
  --json           print {"results": [{"guarantee", "status", "examples", …}], "mode", "beyond"}

With none named, it reports on the policy's guarantees and the built-in ones. A status is open,
holds, or classifier: a model decides, so it is neither. It exits 1 when a guarantee that was
named, or is in the policy, is open.

${SETTINGS_FLAGS_HELP}`;

export async function run(args: string[]): Promise<number> {
  const { values } = readFlags(args, { ...SETTINGS_FLAGS, ...GUARANTEE_FLAGS, json: { type: "boolean" } });
  const policy = await policyFromFlags(values);
  const named = guaranteesFromFlags(policy, values);
  warnOfSettings(policy);
  const required = [
    ...named,
    ...(policy.guarantees ?? []).filter((own) => named.every(({ id }) => id !== own.id)),
  ];
  const found = (await loadAnalysis()).audit(policy, named.length > 0 ? required : undefined);
  const { mode, results, beyond } = found;
  if (values.json)
    await printJson({ results: results.map(resultToJson), mode, beyond: beyond.map(breachToJson) });
  else
    await print(
      [
        `${paintSentence(headlineOf(found))}. ${paint("dim", `(${mode} mode)`)}`,
        ...results.map((result) => resultLines(result).join("\n")),
        `Beyond rules: ${paintSentence(explainBeyond(found))}`,
        ...(results.some(({ status }) => status !== "holds")
          ? [paint("dim", "To close one, run: whyask fix --project FILE --guarantee ID")]
          : []),
      ].join("\n\n"),
    );
  const isBroken = results.some(
    ({ guarantee, status }) => status === "open" && required.some(({ id }) => id === guarantee.id),
  );
  return isBroken ? EXIT.failed : EXIT.ok;
}
