import clsx from "clsx";
import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { describeEdit, type Edit } from "@/lib/policy/edit";

/** A change in brief, as removed and added lines. */
export function EditList({ edits }: { readonly edits: readonly Edit[] }): ReactNode {
  return (
    <ul className="bg-sunken overflow-clip rounded-lg text-[13px]">
      {edits.map(describeEdit).map(({ isAdded, text, note }, index) => (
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
            <Code className="line-clamp-5">{text}</Code>
            {note && <span className="block text-xs">{note}</span>}
          </span>
        </li>
      ))}
    </ul>
  );
}
