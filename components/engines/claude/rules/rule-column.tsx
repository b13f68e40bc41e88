import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { Plus } from "lucide-react";
import { useCallback, useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { openClaudeDialog } from "@/components/engines/claude/state";
import { IconButton } from "@/components/ui/button";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Tag } from "@/components/ui/tag";
import { focusRow, useRulesView } from "@/lib/store/rules-view";
import { RULE_LISTS, type RuleList } from "@/lib/trace/trace";
import { visible } from "@/lib/trace/visible";
import { isRow, underHeadings, type Board, type KeyedRow } from "./arrange";
import { DRAGGED_RULE, RuleLine } from "./rule-line";

const MEANINGS: Record<RuleList, string> = {
  deny: "never runs",
  ask: "always prompts",
  allow: "runs unasked",
};
const LINE_HEIGHT = 32;

interface RuleColumnProps {
  readonly list: RuleList;
  readonly rows: readonly KeyedRow[];
  readonly board: Board;
  /** What it says when it has no rows. */
  readonly whenEmpty: string;
}

function ColumnHead({ list, rows, board }: Omit<RuleColumnProps, "whenEmpty">): ReactNode {
  return (
    <div className="flex items-center gap-2 border-b py-2 pr-2 pl-3">
      <label className="mr-1 flex shrink-0 items-center justify-center">
        <input
          type="checkbox"
          aria-label={`Select all ${list} rules`}
          disabled={rows.length === 0}
          checked={rows.length > 0 && rows.every(({ key }) => board.selected.has(key))}
          onChange={(event) => board.select(rows, event.target.checked)}
          className="accent-ink size-4"
        />
      </label>
      <h2>
        <DecisionBadge decision={list} />
      </h2>
      <span className="text-muted grow text-[13px]">{MEANINGS[list]}</span>
      <Tag>{rows.reduce((sum, { rules }) => sum + rules.length, 0).toLocaleString("en")}</Tag>
      <IconButton
        icon={Plus}
        label={`Add to ${list}`}
        onClick={() => openClaudeDialog({ name: "rule", list })}
      />
    </div>
  );
}

export function RuleColumn({ list, rows, board, whenEmpty }: RuleColumnProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const focusKey = useRulesView((view) => view.focusKey);
  const lines = useMemo(() => underHeadings(rows), [rows]);
  const [lastFocused, setLastFocused] = useState<string>();
  const [isDropTarget, setIsDropTarget] = useState(false);
  // eslint-disable-next-line react-hooks/incompatible-library -- Nothing here relies on memoising its methods.
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => lines[index]?.key ?? index, [lines]),
    estimateSize: () => LINE_HEIGHT,
    overscan: 10,
  });
  const drawn = virtualizer.getVirtualItems().flatMap((item) => {
    const line = lines[item.index];
    return line ? [{ item, line }] : [];
  });
  // One row is in the tab order, and the arrow keys reach the rest.
  const tabStop = (
    drawn.find(({ line }) => line.key === lastFocused) ?? drawn.find(({ line }) => isRow(line))
  )?.line;

  useEffect(() => {
    const index = lines.findIndex(({ key }) => key === focusKey);
    if (index >= 0) virtualizer.scrollToIndex(index);
  }, [focusKey, lines, virtualizer]);

  function handleKey(event: KeyboardEvent, row: KeyedRow): void {
    const ordered = lines.filter(isRow);
    const at = ordered.indexOf(row);
    const walkTo = (index: number): void => focusRow(ordered[index]?.key);
    const moveBy = (step: number): void =>
      board.move(row, RULE_LISTS[RULE_LISTS.indexOf(list) + step] ?? list);
    const remove = (): void => {
      board.remove(row);
      const stays = ({ key }: KeyedRow): boolean => !board.selected.has(row.key) || !board.selected.has(key);
      focusRow((ordered.slice(at + 1).find(stays) ?? ordered.slice(0, at).findLast(stays))?.key);
    };
    const actions: Record<string, () => void> = {
      ArrowDown: () => walkTo(at + 1),
      ArrowUp: () => walkTo(at - 1),
      Home: () => walkTo(0),
      End: () => walkTo(ordered.length - 1),
      "Shift+ArrowLeft": () => moveBy(-1),
      "Shift+ArrowRight": () => moveBy(1),
      " ": () => board.select([row], !board.selected.has(row.key)),
      Delete: remove,
      Backspace: remove,
    };
    const action = actions[(event.shiftKey ? "Shift+" : "") + event.key];
    if (action) event.preventDefault();
    action?.();
  }

  return (
    <section
      aria-label={`${list} rules`}
      data-tone={list}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes(DRAGGED_RULE)) return;
        event.preventDefault();
        setIsDropTarget(true);
      }}
      onDragLeave={() => setIsDropTarget(false)}
      onDrop={() => {
        setIsDropTarget(false);
        board.dropOn(list);
      }}
      className={clsx(
        "min-w-0 overflow-clip rounded-xl border",
        isDropTarget ? "border-tone-line bg-tone-soft" : "bg-surface",
      )}
    >
      <ColumnHead {...{ list, rows, board }} />
      {rows.length === 0 && <p className="text-muted p-4 text-[13px]">{whenEmpty}</p>}
      <div ref={scroller} className="max-h-[max(20rem,100dvh-21rem)] overflow-y-auto">
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {drawn.map(({ item, line }) => (
            <div
              key={line.key}
              ref={virtualizer.measureElement}
              data-index={item.index}
              className="absolute inset-x-0"
              style={{ top: item.start }}
            >
              {isRow(line) ? (
                <RuleLine
                  row={line}
                  board={board}
                  isTabStop={line === tabStop}
                  onFocus={() => setLastFocused(line.key)}
                  onKeyDown={(event) => handleKey(event, line)}
                />
              ) : (
                <h3 className="text-muted flex h-8 items-end gap-1.5 px-3 pb-1 text-xs">
                  <span className="truncate font-semibold">{visible(line.program) || "(empty)"}</span>{" "}
                  {line.size > 1 && line.size}
                </h3>
              )}
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}
