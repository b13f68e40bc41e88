import clsx from "clsx";
import { structuredPatch } from "diff";
import { useMemo, type ReactNode } from "react";
import { visible } from "@/lib/trace/visible";

interface TextDiffProps {
  readonly label: string;
  readonly before: string;
  readonly after: string;
}

/** Past this many changed lines a diff takes seconds to find, and nobody would read it. */
const MAX_CHANGED_LINES = 2000;

const LINE_STYLES: Record<string, string> = {
  "+": "bg-ink/10 border-l-ink font-semibold",
  "-": "bg-ink/4 border-l-muted line-through decoration-ink/40",
};

/** The changed lines of a text, with two lines of context. */
export function TextDiff({ label, before, after }: TextDiffProps): ReactNode {
  const patch = useMemo(
    () => structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: MAX_CHANGED_LINES }),
    [before, after],
  );
  if (!patch)
    return <p className="text-muted">More than {MAX_CHANGED_LINES.toLocaleString("en")} lines differ.</p>;
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="bg-sunken max-h-80 divide-y divide-dashed overflow-auto rounded-lg font-mono text-xs leading-5"
    >
      {patch.hunks.map((hunk) => (
        <div key={hunk.oldStart} className="border-edge py-1.5">
          {hunk.lines
            .filter((line) => !line.startsWith("\\"))
            .map((line, index) => (
              <div
                key={index}
                className={clsx(
                  "border-l-2 px-2 wrap-anywhere whitespace-pre-wrap",
                  LINE_STYLES[line.charAt(0)] ?? "text-muted border-l-transparent",
                )}
              >
                {visible(line.replace(/\r$/, ""))}
              </div>
            ))}
        </div>
      ))}
    </div>
  );
}
