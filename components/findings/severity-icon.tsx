import clsx from "clsx";
import { Info, OctagonAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Severity } from "@/lib/analysis/findings/finding";

const ICONS = { error: OctagonAlert, warning: TriangleAlert, info: Info };

export const SEVERITY_NAMES: Record<Severity, string> = { error: "Error", warning: "Warning", info: "Note" };

/** Severities differ by shape and weight. Colour is kept for decisions. */
export function SeverityIcon({
  severity,
  className,
}: {
  readonly severity: Severity;
  readonly className?: string;
}): ReactNode {
  const Icon = ICONS[severity];
  return (
    <Icon
      role="img"
      aria-label={SEVERITY_NAMES[severity]}
      strokeWidth={severity === "error" ? 2.75 : 2}
      className={clsx("size-4 shrink-0", severity === "info" ? "text-muted" : "text-ink", className)}
    />
  );
}
