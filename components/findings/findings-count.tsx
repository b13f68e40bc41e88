"use client";

import type { ReactNode } from "react";
import { Tag } from "@/components/ui/tag";
import { SeverityIcon } from "./severity-icon";
import { useFindings } from "./use-findings";

/** How many findings there are, so that each one that is mended counts. */
export function FindingsCount(): ReactNode {
  const { groups = [] } = useFindings();
  const total = groups.reduce((sum, { findings }) => sum + findings.length, 0);
  return (
    total > 0 && (
      <Tag>
        {groups[0]?.severity === "error" && <SeverityIcon severity="error" className="size-3!" />}
        {total.toLocaleString("en")}
      </Tag>
    )
  );
}
