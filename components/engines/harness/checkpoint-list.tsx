import type { ReactNode } from "react";
import { Code, Prose } from "@/components/ui/code";
import { changesOf, type FileChange } from "@/lib/engines/harness/changes/changes";
import { resolvePath, type Place } from "@/lib/shell/paths";
import type { Call } from "@/lib/trace/call";

const ROWS_SHOWN = 12;

function remark({ pattern, sources, isExact, isRecursive, action }: FileChange): string {
  if (pattern) return "whatever matches";
  if (sources && !isExact) return "if a folder, only what arrives in it";
  if (action === "create" || action === "mkdir") return "if it is new";
  return isRecursive ? "if a folder, all that it holds" : "";
}

function Rows({ label, rows }: { readonly label: string; readonly rows: readonly ReactNode[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <ul aria-label={label} className="wrap-anywhere">
      {rows.slice(0, ROWS_SHOWN).map((row, index) => (
        <li key={index}>{row}</li>
      ))}
      {rows.length > ROWS_SHOWN && <li className="text-muted">and {rows.length - ROWS_SHOWN} more</li>}
    </ul>
  );
}

/** The files that the gate would save before the call runs, and what an undo would not put back. */
export function CheckpointList({ call, place }: { readonly call: Call; readonly place: Place }): ReactNode {
  const { seen, notCovered } = changesOf(call, place);
  if (seen.length + notCovered.length === 0) return <p className="text-muted">It changes no file.</p>;
  const files = new Map(seen.map((change) => [resolvePath(change.path, place), remark(change)]));
  return (
    <>
      <Rows
        label="Files to checkpoint"
        rows={[...files].map(([path, said]) => (
          <>
            <Code>{path}</Code> <span className="text-muted text-[13px]">{said}</span>
          </>
        ))}
      />
      <Rows
        label="Not covered"
        rows={notCovered.map((gap) => (
          <>
            <b className="font-semibold">Not covered:</b> <Prose>{gap}</Prose>
          </>
        ))}
      />
    </>
  );
}
