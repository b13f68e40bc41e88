import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Prose } from "@/components/ui/code";
import { Panel } from "@/components/ui/panel";
import { explainLoss, lostMatches } from "@/lib/trace/explain";
import type { Trace } from "@/lib/trace/trace";
import { RuleWithReason } from "./rule-with-reason";

const SHOWN_AT_FIRST = 5;

export function LostRules({ trace }: { readonly trace: Trace }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  // An allow that lost is what people come to understand, so those lead.
  const lost = lostMatches(trace).toSorted(
    (one, other) => Number(other.rule.list === "allow") - Number(one.rule.list === "allow"),
  );
  if (lost.length === 0) return null;
  return (
    <Panel
      flush
      title="Also matched, and lost"
      actions={
        lost.length > SHOWN_AT_FIRST && (
          <Button small variant="ghost" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${lost.length}`}
          </Button>
        )
      }
    >
      <ul aria-label="Rules that lost">
        {(showsAll ? lost : lost.slice(0, SHOWN_AT_FIRST)).map((match, index) => (
          <RuleWithReason key={index} rule={match.rule} isIdle={match.inactive !== undefined}>
            <Prose>{explainLoss(trace, match)}</Prose>
          </RuleWithReason>
        ))}
      </ul>
    </Panel>
  );
}
