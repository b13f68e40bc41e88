import type { ReactNode } from "react";
import type { Gated } from "@/lib/analysis/risks/gate";
import { expandTemplate } from "@/lib/policy/template";
import { count } from "@/lib/trace/sentence";
import { WorstCaseLine } from "./worst-case-line";

/** What the gate found in a change: the worst that newly runs, and the asks that it added. */
export function GateNotes({ gated: { companions, worstCase } }: { readonly gated: Gated }): ReactNode {
  const asks = companions.flatMap((edit) => (edit.kind === "add" ? expandTemplate(edit.template) : []));
  return (
    <>
      {worstCase?.isRisky && <p className="font-semibold">This change is not safe.</p>}
      {worstCase && <WorstCaseLine worstCase={worstCase} />}
      {asks.length > 0 && (
        <p className="text-muted text-[13px]">
          It includes {count(asks.length, "ask rule")} without which something risky would run too.
        </p>
      )}
    </>
  );
}
