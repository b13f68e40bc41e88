// An audit of many repositories in each output format.
import { wordFor } from "../../analysis/guarantees/explain";
import { columnsOf, headlineOfRows, resultIn, type Row } from "../../analysis/guarantees/table";
import type { Guarantee } from "../../policy/guarantee";
import { plainText, type Sentence } from "../../trace/sentence";
import { otherAgentOf, SHELL_ONLY } from "../../workspace/audit-rows";
import { auditRemarks, placedResultToJson } from "../guarantees";
import { oneLine, paint, paintSentence } from "../output";
import type { Answer, Printer } from "../results/printer";
import type { Remark } from "../results/report";
import type { Target } from "./targets";

export type AuditedTarget = Target & Row & { readonly required: readonly Guarantee[] };

const LEGEND =
  "open: it can happen without a prompt. classifier: a model decides. asks, denied: no way through was found, though code that runs unasked could still do it.";

function cellsOf(row: AuditedTarget, columns: readonly Guarantee[]): string[] {
  const words = columns.map((guarantee) => {
    const result = resultIn(row, guarantee);
    return result ? wordFor(result) : row.problem === undefined ? "-" : "unchecked";
  });
  const agent = otherAgentOf(row);
  return [...words, `${row.audit?.mode ?? "-"}${agent ? ` (${agent})` : ""}`];
}

function tableText(rows: readonly AuditedTarget[], columns: readonly Guarantee[]): string {
  const lines = [
    ["repository", ...columns.map(({ id }) => id), "mode"],
    ...rows.map((row) => [row.name, ...cellsOf(row, columns)]),
  ].map((cells) => cells.map(oneLine));
  const widths = (lines[0] ?? []).map((_, at) => Math.max(...lines.map((cells) => cells[at]?.length ?? 0)));
  const pad = (cell: string, at: number): string =>
    (cell === "open" && at > 0 ? paint("bold", cell) : cell) + " ".repeat((widths[at] ?? 0) - cell.length);
  return lines.map((cells) => cells.map(pad).join("  ").trimEnd()).join("\n");
}

function remarksOf({ name, problem, at, audit, locator, required }: AuditedTarget): Remark[] {
  const id = audit ? "file-dropped" : "unreadable";
  return [
    ...(problem === undefined
      ? []
      : [{ id, severity: "error", at, message: [problem], subject: "" } as const]),
    ...(audit && locator ? auditRemarks(audit, locator, required) : []),
  ].map((remark) => ({ ...remark, subject: `${name} ${remark.subject}` }));
}

/** `asked` are the guarantees that a row would have had, if it could have been checked. */
export function tableAnswer(
  rows: readonly AuditedTarget[],
  asked: readonly Guarantee[],
  printer: Printer,
): Answer {
  const columns = rows.some(({ audit }) => audit) ? columnsOf(rows) : asked;
  const headline = headlineOfRows(rows);
  const hasHole = rows.some(({ audit }) => audit?.results.some(({ status }) => status !== "holds"));
  const hasOtherAgent = rows.some(otherAgentOf);
  const legend = [LEGEND, ...(hasOtherAgent ? [SHELL_ONLY] : [])];
  const hint = `For a row's examples, run: whyask audit --cwd FOLDER, or --project FILE${hasOtherAgent ? ", or for another agent --policy FILE" : ""}\nFor a managed file that closes one everywhere, add: --guarantee ID --propose`;
  const resultsOf = (row: AuditedTarget): object[] => {
    const { name: target, audit, locator, problem: error, at } = row;
    const agent = otherAgentOf(row) && row.policy?.kind;
    return (audit?.results.map(({ guarantee }) => guarantee) ?? asked).map((guarantee) => {
      const result = resultIn(row, guarantee);
      return result && locator
        ? { target, ...placedResultToJson(result, locator, printer), mode: audit?.mode, agent, error }
        : {
            target,
            guarantee: guarantee.id,
            status: "unchecked",
            examples: [],
            ...printer.fieldsOf(at),
            error,
          };
    });
  };
  return {
    text: () =>
      [
        `${paintSentence(headline)}.`,
        tableText(rows, columns),
        rows
          .flatMap(({ name, problem }) =>
            problem ? oneLine(problem.startsWith(name) ? problem : `${name}: ${problem}`) : [],
          )
          .join("\n"),
        paint("dim", [...legend, ...(hasHole ? [hint] : [])].join("\n")),
      ]
        .filter((block) => block !== "")
        .join("\n\n"),
    json: () => ({ headline: plainText(headline), results: rows.flatMap(resultsOf) }),
    report: () => ({
      command: "audit",
      headline,
      table: [
        [["Repository"], ...columns.map(({ id }) => [{ code: id }]), ["Mode"]],
        ...rows.map((row): Sentence[] => [
          [{ code: row.name }],
          ...cellsOf(row, columns).map((cell) => [cell]),
        ]),
      ],
      remarks: rows.flatMap(remarksOf),
      notes: legend.map((line) => [line]),
    }),
  };
}
