"use client";

import type { ReactNode } from "react";
import { Tag } from "@/components/ui/tag";
import { SeverityIcon } from "./severity-icon";
import { useFindings } from "./use-findings";

/** How many groups of errors and warnings there are. Notes do not ask for attention. */
export function FindingsCount(): ReactNode {
  const serious = useFindings().groups?.filter(({ severity }) => severity !== "info") ?? [];
  return (
    serious.length > 0 && (
      <Tag>
        {serious[0]?.severity === "error" && <SeverityIcon severity="error" className="size-3!" />}
        {serious.length}
      </Tag>
    )
  );
}
