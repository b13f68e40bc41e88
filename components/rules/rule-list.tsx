import type { ReactNode } from "react";
import { ShortList } from "@/components/analysis/short-list";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import type { PlacedRule } from "@/lib/policy/edit";

export function RuleList({ rules }: { readonly rules: readonly PlacedRule[] }): ReactNode {
  return (
    <ShortList items={rules} first={50} className="flex flex-col gap-2" buttonClassName="mt-2">
      {({ list, text, place }) => (
        <p className="flex flex-wrap items-baseline gap-2">
          <DecisionBadge decision={list} /> <Code>{text}</Code>{" "}
          <span className="text-muted text-xs">{place}</span>
        </p>
      )}
    </ShortList>
  );
}
