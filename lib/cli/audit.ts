import type { Audit } from "../analysis/guarantees/audit";
import { explainBeyond, headlineOf } from "../analysis/guarantees/explain";
import { worstFirst } from "../analysis/guarantees/table";
import { loadAnalysis } from "../engines/analysers";
import type { Guarantee } from "../policy/guarantee";
import { guaranteesOf } from "../policy/guarantee-list";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { readFlags } from "./arguments";
import { EXIT } from "./exit-codes";
import {
  auditRemarks,
  breachToJson,
  GUARANTEE_FLAGS,
  GUARANTEE_FLAGS_HELP,
  guaranteesFromFlags,
  locateResult,
  placedResultToJson,
  resultLines,
} from "./guarantees";
import { inlineLess } from "./inline-less";
import { locatedPolicy, SHARED_FLAG, SHARED_HELP, surroundingsFromFlags } from "./located-policy";
import { tableAnswer, type AuditedTarget } from "./many/table-answer";
import { findTargets } from "./many/targets";
import { paint, paintSentence, warnOfSettings } from "./output";
import { FORMAT_FLAGS, FORMAT_HELP, printerFor, type Printer } from "./results/printer";
import { describeLocation } from "./results/report";
import { SETTINGS_FLAGS, SETTINGS_FLAGS_HELP } from "./settings-flags";

export const help = `Search for ways in which something risky can run without a prompt. Nothing is run.

Usage: whyask audit [SETTINGS] [--guarantee ID]… [--format FORMAT]
       whyask audit PATH… [--managed FILE] [--guarantee ID]… [--propose [--history PATH]…]

  PATH             any agent's settings file, a repository, or a folder of either. They get one table,
                   the worst first, each under its own settings and the files that you name
${GUARANTEE_FLAGS_HELP}
${FORMAT_HELP}
  --json           print {"results": [{"target", "guarantee", "status", "examples", …}], …}
${SHARED_HELP}
  --propose        print one managed file that closes the named guarantees for every PATH
  --history PATH   with --propose, one person's transcripts: say which new prompts they would get

With none named, it reports on the policy's guarantees and the built-in ones. A status is open,
holds, or classifier: a model decides, so it is neither. It exits 1 when a guarantee that was
named, or is in the policy, is open, or when a PATH could not be checked.

${SETTINGS_FLAGS_HELP}`;

const OPTIONS = {
  ...SETTINGS_FLAGS,
  ...GUARANTEE_FLAGS,
  ...FORMAT_FLAGS,
  ...SHARED_FLAG,
  propose: { type: "boolean" },
  history: { type: "string", multiple: true },
} as const;

type Values = ReturnType<typeof readFlags<typeof OPTIONS>>["values"];

interface Audited {
  readonly audit: Audit;
  /** Those that were named, and the policy's own. */
  readonly required: readonly Guarantee[];
}

async function auditorFor(named: readonly Guarantee[]): Promise<(policy: Policy) => Audited> {
  const analysis = await loadAnalysis();
  return (policy) => {
    const required = [
      ...named,
      ...(policy.guarantees ?? []).filter((own) => named.every(({ id }) => id !== own.id)),
    ];
    return { audit: analysis.audit(policy, named.length > 0 ? required : undefined), required };
  };
}

function isBreached({ audit, required }: Partial<Audited>): boolean {
  return (
    audit?.results.some(
      ({ guarantee, status }) => status === "open" && required?.some(({ id }) => id === guarantee.id),
    ) ?? false
  );
}

async function auditOne(values: Values, printer: Printer): Promise<number> {
  const { policy, locator } = await locatedPolicy(values);
  const named = guaranteesFromFlags(policy, values);
  warnOfSettings(policy);
  const { audit, required } = (await auditorFor(named))(policy);
  const { mode, results, beyond } = audit;
  const target = values.project ?? values.local ?? values.user ?? values.policy ?? values.cwd ?? ".";
  const notes = [["Beyond rules: ", ...explainBeyond(audit)]];
  await printer.print({
    text: () =>
      [
        `${paintSentence(headlineOf(audit))}. ${paint("dim", `(${mode} mode)`)}`,
        ...results.map((result) =>
          resultLines(result, describeLocation(locateResult(result, locator), printer.nameFile)).join("\n"),
        ),
        ...notes.map(paintSentence),
        ...(results.some(({ status, isShellOnly }) => status !== "holds" && !isShellOnly)
          ? [paint("dim", "To close one, run: whyask fix --project FILE --guarantee ID")]
          : []),
      ].join("\n\n"),
    json: () => ({
      results: results.map((result) => ({ target, ...placedResultToJson(result, locator, printer) })),
      mode,
      beyond: beyond.map(breachToJson),
    }),
    report: () => ({
      command: "audit",
      headline: [...headlineOf(audit), ` (${mode} mode)`],
      remarks: auditRemarks(audit, locator, required),
      notes,
    }),
  });
  return isBreached({ audit, required }) ? EXIT.failed : EXIT.ok;
}

async function auditMany(given: readonly string[], values: Values, printer: Printer): Promise<number> {
  if (values.shared) throw new InputError("--shared is for this project, and takes no PATH.");
  const { around, paths } = await surroundingsFromFlags(values);
  const named = guaranteesFromFlags(around, values);
  const targets = await findTargets(given, around, paths);
  if (values.propose) {
    const guarantees = named.length > 0 ? named : (around.guarantees ?? []);
    if (guarantees.length === 0) throw new InputError("--propose needs a --guarantee to close.");
    if (printer.format !== "text" && printer.format !== "json")
      throw new InputError("--propose prints text or json.");
    const { propose } = await import("./many/propose");
    return propose({
      targets,
      around,
      guarantees,
      histories: values.history ?? [],
      isJson: printer.format === "json",
    });
  }
  inlineLess();
  const auditOf = await auditorFor(named);
  const rows = targets.map((target): AuditedTarget => {
    if (!target.policy) return { ...target, required: [] };
    try {
      return { ...target, ...auditOf(target.policy) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...target, problem: error.message, required: [] };
    }
  });
  await printer.print(
    tableAnswer(worstFirst(rows), named.length > 0 ? named : guaranteesOf(around), printer),
  );
  return rows.some((row) => row.problem !== undefined || isBreached(row)) ? EXIT.failed : EXIT.ok;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readFlags(args, OPTIONS, { allowPositionals: true });
  if (values.history && !values.propose) throw new InputError("--history goes with --propose.");
  if (values.propose && positionals.length === 0)
    throw new InputError("--propose needs a PATH. For this project, give a dot.");
  const printer = printerFor(values);
  return positionals.length > 0 ? auditMany(positionals, values, printer) : auditOne(values, printer);
}
