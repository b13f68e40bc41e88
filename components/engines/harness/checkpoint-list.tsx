import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { changesOf, type FileChange } from "@/lib/engines/harness/changes";
import type { Place } from "@/lib/shell/paths";
import type { Call } from "@/lib/trace/call";

const ROWS_SHOWN = 12;

function remark({ isGlob, arrivals, isRecursive }: FileChange): string {
  if (isGlob) return "whatever matches";
  if (arrivals) return "if a folder, only what arrives in it";
  return isRecursive ? "if a folder, all that it holds" : "";
}

/** The files that the gate would save before the call runs. */
export function CheckpointList({ call, place }: { readonly call: Call; readonly place: Place }): ReactNode {
  const { seen, unknown } = changesOf(call, place);
  const rows = [
    ...seen.map((change) => ({ text: change.path, remark: remark(change) })),
    ...unknown.map((text) => ({ text, remark: "not covered: known only when it runs" })),
  ];
  if (rows.length === 0)
    return (
      <p className="text-muted">
        It names no file to change. What a program writes of its own accord is not covered.
      </p>
    );
  return (
    <>
      <ul aria-label="Files to checkpoint">
        {rows.slice(0, ROWS_SHOWN).map((row, index) => (
          <li key={index}>
            <Code>{row.text}</Code> <span className="text-muted text-[13px]">{row.remark}</span>
          </li>
        ))}
        {rows.length > ROWS_SHOWN && <li className="text-muted">and {rows.length - ROWS_SHOWN} more</li>}
      </ul>
      <p className="text-muted text-[13px]">Other writes are not covered.</p>
    </>
  );
}
