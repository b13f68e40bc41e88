import { Trash2 } from "lucide-react";
import { useMemo, useRef, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/fields";
import { SOURCES } from "@/lib/engines/claude/context";
import { focusRow } from "@/lib/store/rules-view";
import { RULE_LISTS } from "@/lib/trace/trace";
import { rowKey, type Board, type KeyedRow } from "./arrange";
import { deleteRows, moveRowsTo } from "./row-actions";
import { RuleColumn } from "./rule-column";
import type { RuleList } from "@/lib/trace/trace";

function SelectionBar({
  rows,
  onClear,
}: {
  readonly rows: readonly KeyedRow[];
  readonly onClear: () => void;
}): ReactNode {
  return (
    <div role="group" aria-label="Selected rules" className="flex flex-wrap items-center gap-2">
      <strong className="mr-1 font-semibold">{rows.length.toLocaleString("en")} selected</strong>
      {RULE_LISTS.map((list) => (
        <Button key={list} small onClick={() => moveRowsTo(rows, { list })}>
          Move to {list}
        </Button>
      ))}
      <Select
        small
        hideLabel
        label="Move to another file"
        value=""
        options={[{ value: "", label: "Move to a file…" }, ...SOURCES]}
        onChange={(source) => source && moveRowsTo(rows, { source })}
      />
      <Button small icon={Trash2} onClick={() => deleteRows(rows)}>
        Delete
      </Button>
      <Button small variant="ghost" onClick={onClear}>
        Clear
      </Button>
    </div>
  );
}

interface RuleBoardProps {
  readonly rows: readonly KeyedRow[];
  readonly showsSource: boolean;
  readonly whenEmpty: (list: RuleList) => string;
}

export function RuleBoard({ rows, showsSource, whenEmpty }: RuleBoardProps): ReactNode {
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());

  const dragged = useRef<KeyedRow>(undefined);
  const columns = useMemo(
    () => RULE_LISTS.map((list) => ({ list, rows: rows.filter((row) => row.list === list) })),
    [rows],
  );
  // A row that the search or the source hides is never acted on.
  const selectedRows = rows.filter(({ key }) => selected.has(key));
  const withSelection = (row: KeyedRow): KeyedRow[] => (selected.has(row.key) ? selectedRows : [row]);

  const board: Board = {
    showsSource,
    selected,
    select(changed, isOn) {
      const next = new Set(selected);
      for (const { key } of changed) next[isOn ? "add" : "delete"](key);
      setSelected(next);
    },
    move(row, list) {
      moveRowsTo(withSelection(row), { list });
      if (selected.has(row.key)) setSelected(new Set(selectedRows.map((each) => rowKey({ ...each, list }))));
      focusRow(rowKey({ ...row, list }));
    },
    remove: (row) => deleteRows(withSelection(row)),
    startDrag: (row) => void (dragged.current = row),
    dropOn: (list) => dragged.current && board.move(dragged.current, list),
  };

  return (
    <div className="flex flex-col gap-2">
      <div className="flex min-h-7 items-center">
        {selectedRows.length > 0 ? (
          <SelectionBar rows={selectedRows} onClear={() => setSelected(new Set())} />
        ) : (
          <p className="text-muted text-xs">
            Pick a rule to edit it, or drag it to another list.
            <span className="max-md:hidden">
              {" "}
              Keys: ↑ ↓ to walk, Shift+← → to move, Space to select, Delete to remove.
            </span>
          </p>
        )}
      </div>
      <div className="grid gap-4 lg:grid-cols-3">
        {columns.map((column) => (
          <RuleColumn key={column.list} {...column} board={board} whenEmpty={whenEmpty(column.list)} />
        ))}
      </div>
    </div>
  );
}
