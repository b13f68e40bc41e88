import { ruleRows, type RuleRow } from "@/lib/engines/claude/editing/rows";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import type { RuleList } from "@/lib/trace/trace";

export interface KeyedRow extends RuleRow {
  /** Stays the same while other rules come and go, so that a selection and the focus stay with the rule. */
  readonly key: string;
}

export interface GroupHeading {
  readonly key: string;
  readonly program: string;
  readonly size: number;
}

export function rowKey(
  { source, list, text }: Pick<RuleRow, "source" | "list" | "text">,
  repeat = 0,
): string {
  return `${source} ${list} ${repeat} ${text}`;
}

export function keyedRows(policy: ClaudePolicy): KeyedRow[] {
  const repeats = new Map<string, number>();
  return ruleRows(policy).map((row) => {
    const repeat = repeats.get(rowKey(row)) ?? 0;
    repeats.set(rowKey(row), repeat + 1);
    return { ...row, key: rowKey(row, repeat) };
  });
}

/** The rows under a heading for each program, in the order of the alphabet. */
export function underHeadings(rows: readonly KeyedRow[]): (GroupHeading | KeyedRow)[] {
  const groups = new Map<string, KeyedRow[]>(rows.map(({ program }) => [program, []]));
  for (const row of rows) groups.get(row.program)?.push(row);
  return [...groups]
    .sort(([one], [other]) => one.localeCompare(other))
    .flatMap(([program, members]) => [
      { key: `heading ${program}`, program, size: members.length },
      ...members,
    ]);
}

export function isRow(line: GroupHeading | KeyedRow): line is KeyedRow {
  return "text" in line;
}

/** What the three columns share. An action on a selected row applies to the whole selection. */
export interface Board {
  readonly showsSource: boolean;
  readonly selected: ReadonlySet<string>;
  readonly select: (rows: readonly KeyedRow[], isOn: boolean) => void;
  readonly move: (row: KeyedRow, list: RuleList) => void;
  readonly remove: (row: KeyedRow) => void;
  readonly startDrag: (row: KeyedRow | undefined) => void;
  readonly dropOn: (list: RuleList) => void;
}
