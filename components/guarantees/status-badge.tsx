import clsx from "clsx";
import { Check, LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { DecisionBadge } from "@/components/ui/decision-badge";
import type { GuaranteeResult } from "@/lib/analysis/guarantees/audit";
import { wordFor } from "@/lib/analysis/guarantees/explain";

const WIDTH = "w-24 justify-center";

/** Colour is kept for decisions, so a hole is never green: it stands out by its weight. */
export function StatusBadge({ result }: { readonly result?: GuaranteeResult }): ReactNode {
  const word = result ? wordFor(result) : "checking";
  if (word === "classifier") return <DecisionBadge decision={word} className={WIDTH} />;
  const Icon = !result ? LoaderCircle : word === "open" ? TriangleAlert : Check;
  return (
    <span
      className={clsx(
        "inline-flex h-5.5 shrink-0 items-center gap-1 rounded-md border text-xs font-semibold",
        WIDTH,
        word === "open" ? "border-ink bg-ink text-surface" : "bg-sunken text-muted",
      )}
    >
      <Icon
        aria-hidden
        className={clsx("size-3.25", !result && "motion-safe:animate-spin")}
        strokeWidth={2.4}
      />
      {word}
    </span>
  );
}
