import clsx from "clsx";
import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { SOURCES } from "@/lib/engines/claude";
import { describeEdit, sourceOf, type Edit } from "@/lib/policy/edit";

function lineOf(edit: Edit): ReturnType<typeof describeEdit> & { file?: string } {
  return { ...describeEdit(edit), file: SOURCES.find((source) => source === sourceOf(edit)) };
}

interface EditListProps {
  readonly edits: readonly Edit[];
  /** Cuts each family of rules to one line, where a review shows them all. */
  readonly cutsFamilies?: boolean;
}

/** A change in brief, as removed and added lines. */
export function EditList({ edits, cutsFamilies }: EditListProps): ReactNode {
  return (
    <ul className="bg-sunken overflow-clip rounded-lg text-[13px]">
      {edits.map(lineOf).map(({ isAdded, text, note, file }, index) => (
        <li
          key={index}
          className={clsx(
            "flex gap-1.5 border-l-2 px-2 py-1",
            isAdded ? "border-l-ink bg-ink/6" : "border-l-edge text-muted",
          )}
        >
          <span role="img" aria-label={isAdded ? "Add" : "Remove"} className="font-mono">
            {isAdded ? "+" : "−"}
          </span>
          <span className="min-w-0">
            {cutsFamilies && note ? (
              <Code truncate>{text}</Code>
            ) : (
              <Code className="line-clamp-5">{text}</Code>
            )}
            {note && <span className="block text-xs">{note}</span>}
          </span>
          {file && <span className="text-muted ml-auto pl-1 text-xs leading-5">{file}</span>}
        </li>
      ))}
    </ul>
  );
}
