// Many repositories against the guarantees, the same on the command line and on the screen.
import type { Guarantee } from "../../policy/guarantee";
import { titleOf } from "../../policy/guarantee-list";
import type { Sentence } from "../../trace/sentence";
import type { Audit, GuaranteeResult, GuaranteeStatus } from "./audit";

export interface Row {
  readonly name: string;
  readonly audit?: Audit;
  /** Why it could not be read, or why Claude Code drops one of its files. */
  readonly problem?: string;
}

/** With a broken file no guarantee is said to hold, since mending the file may open it. */
export function resultIn({ audit, problem }: Row, { id }: Guarantee): GuaranteeResult | undefined {
  const result = audit?.results.find(({ guarantee }) => guarantee.id === id);
  return problem !== undefined && result?.status === "holds" ? undefined : result;
}

/** Each guarantee that some row has. */
export function columnsOf(rows: readonly Row[]): Guarantee[] {
  const all = rows.flatMap(({ audit }) => audit?.results ?? []).map(({ guarantee }) => guarantee);
  return [...new Map(all.map((guarantee) => [guarantee.id, guarantee])).values()];
}

function having({ audit }: Row, wanted: GuaranteeStatus): GuaranteeResult[] {
  return audit?.results.filter(({ status }) => status === wanted) ?? [];
}

/** Those with a broken file, then by the guarantees that are open, the ways through them, and the classifier's. */
export function worstFirst<R extends Row>(rows: readonly R[]): R[] {
  const weightsOf = (row: Row): number[] => [
    Number(row.problem !== undefined),
    having(row, "open").length,
    having(row, "open").reduce((sum, { found }) => sum + found, 0),
    having(row, "classifier").length,
  ];
  return rows
    .map((row) => ({ row, weights: weightsOf(row) }))
    .sort(
      (one, other) =>
        other.weights.map((weight, at) => weight - (one.weights[at] ?? 0)).find((step) => step !== 0) ??
        one.row.name.localeCompare(other.row.name, "en"),
    )
    .map(({ row }) => row);
}

/** The worst news in a sentence or two, without the last full stop. */
export function headlineOfRows(rows: readonly Row[]): Sentence {
  const of = (some: number): string =>
    `${some} of ${rows.length} ${rows.length === 1 ? "repository" : "repositories"}`;
  const unchecked = rows.filter(({ problem }) => problem !== undefined).length;
  const caveat =
    unchecked > 0 ? [`. ${unchecked} ${unchecked === 1 ? "has" : "have"} a file that cannot be used`] : [];
  const commonest = (status: GuaranteeStatus): { guarantee: Guarantee; rows: number } | undefined =>
    columnsOf(rows)
      .map((guarantee) => ({
        guarantee,
        rows: rows.filter((row) => resultIn(row, guarantee)?.status === status).length,
      }))
      .sort((one, other) => other.rows - one.rows)
      .find((column) => column.rows > 0);
  const [open, judged] = [commonest("open"), commonest("classifier")];
  if (open) return [...titleOf(open.guarantee), ` is open in ${of(open.rows)}`, ...caveat];
  if (judged)
    return [...titleOf(judged.guarantee), ` is left to a classifier in ${of(judged.rows)}`, ...caveat];
  if (unchecked === rows.length) return [`${of(unchecked)} could not be checked`];
  return [`No command was found to break a guarantee in ${of(rows.length - unchecked)}`, ...caveat];
}
