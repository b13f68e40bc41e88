"use client";

import { useCallback, useMemo, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { useAnalysis } from "@/components/analysis/use-analysis";
import type { Comparison, PolicyPair } from "@/lib/analysis/compare/compare";
import { asTheyStandAndInEachMode } from "@/lib/engines/claude";
import { engineOf } from "@/lib/engines/registry";
import type { Policy } from "@/lib/policy/policy";
import { ComparisonView } from "./comparison-view";
import { openUnder } from "./open-under";

interface ComparisonInModesProps {
  /** The same two policies, in each mode that is to be judged. */
  readonly pairs: readonly PolicyPair[];
  readonly onOpen?: () => void;
}

/** What got looser and what got stricter, worked out off the main thread. */
export function ComparisonInModes({ pairs, onOpen }: ComparisonInModesProps): ReactNode {
  const { result, problem, isStale } = useAnalysis<Comparison>(
    useCallback((analyst) => analyst.compare(pairs), [pairs]),
  );
  // A proof about two other policies must never stand here, even for a moment.
  if (!result || isStale)
    return <Pending problem={isStale ? undefined : problem}>Comparing the decisions…</Pending>;
  return (
    <ComparisonView
      comparison={result}
      onOpen={({ mode }) => {
        const pair = pairs.find(([, after]) => engineOf(after).modeInForce(after).mode === mode) ?? pairs[0];
        if (pair) openUnder(pair[1]);
        onOpen?.();
      }}
    />
  );
}

interface PolicyComparisonProps {
  readonly before: Policy;
  readonly after: Policy;
  readonly onOpen?: () => void;
}

/** The mode in force can hide a loosening, as auto mode does by suspending an allow, so others are judged too. */
export function PolicyComparison({ before, after, onOpen }: PolicyComparisonProps): ReactNode {
  const pairs = useMemo(() => asTheyStandAndInEachMode(before, after), [before, after]);
  return <ComparisonInModes pairs={pairs} onOpen={onOpen} />;
}
