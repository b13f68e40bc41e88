import clsx from "clsx";
import { Layers, Trash2 } from "lucide-react";
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import { openClaudeDialog } from "@/components/engines/claude/state";
import { RuleMarker, RuleWorstCase } from "@/components/findings/rule-findings";
import { IconButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Tag } from "@/components/ui/tag";
import { focusRow, useRulesView } from "@/lib/store/rules-view";
import { visible } from "@/lib/trace/visible";
import type { Board, KeyedRow } from "./arrange";
import { deleteRows } from "./row-actions";

export const DRAGGED_RULE = "application/x-whyask-rule";

interface RuleLineProps {
  readonly row: KeyedRow;
  readonly board: Board;
  readonly isTabStop: boolean;
  readonly onFocus: () => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

export function RuleLine({ row, board, isTabStop, onFocus, onKeyDown }: RuleLineProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  const wantsFocus = useRulesView((view) => view.focusKey === row.key);
  const isSelected = board.selected.has(row.key);
  const tabIndex = isTabStop ? 0 : -1;

  useEffect(() => {
    if (!wantsFocus) return;
    button.current?.focus();
    focusRow(undefined);
  }, [wantsFocus]);

  return (
    <div
      draggable
      onDragStart={(event) => {
        event.dataTransfer.setData(DRAGGED_RULE, row.text);
        board.startDrag(row);
      }}
      onDragEnd={() => board.startDrag(undefined)}
      onFocus={onFocus}
      className={clsx(
        "group flex min-h-8 items-center gap-1.5 pr-2 pl-3",
        isSelected ? "bg-ink/8" : "hover:bg-sunken",
      )}
    >
      <label className="flex shrink-0 items-center justify-center">
        <input
          type="checkbox"
          aria-label={`Select ${visible(row.text)}`}
          tabIndex={tabIndex}
          checked={isSelected}
          onChange={(event) => board.select([row], event.target.checked)}
          className="accent-ink size-4"
        />
      </label>
      <div className="min-w-0 grow">
        <button
          ref={button}
          type="button"
          tabIndex={tabIndex}
          onKeyDown={onKeyDown}
          onClick={() => openClaudeDialog({ name: "rule", row })}
          className="min-h-8 w-full rounded px-1.5 py-1 text-left -outline-offset-2!"
        >
          <Code className="line-clamp-3">{row.text || '""'}</Code>
        </button>
        <PanelBoundary silent name="The worst case">
          <RuleWorstCase source={row.source} list={row.list} rules={row.rules} />
        </PanelBoundary>
      </div>
      <PanelBoundary silent name="The findings">
        <RuleMarker source={row.source} list={row.list} rules={row.rules} />
      </PanelBoundary>
      {row.family && (
        <Tag>
          <Layers aria-hidden className="size-3" />
          {row.rules.length} rules
        </Tag>
      )}
      {board.showsSource && <span className="text-muted text-xs">{row.source}</span>}
      <IconButton
        icon={Trash2}
        label={`Delete ${visible(row.text)}`}
        tabIndex={tabIndex}
        onClick={() => deleteRows([row])}
        className="group-focus-within:opacity-100 group-hover:opacity-100 pointer-fine:opacity-0"
      />
    </div>
  );
}
