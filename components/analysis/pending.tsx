import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { visible } from "@/lib/trace/visible";

/** Stands in for an answer that is still on its way, or that could not be given. */
export function Pending({
  problem,
  children,
}: {
  readonly problem?: string;
  readonly children: string;
}): ReactNode {
  if (problem !== undefined) return <Notice kind="warning">{visible(problem)}</Notice>;
  return (
    <p className="text-muted flex items-center gap-2">
      <LoaderCircle aria-hidden className="size-4 motion-safe:animate-spin" />
      {children}
    </p>
  );
}
