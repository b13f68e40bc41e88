"use client";

import { useCallback, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { useAnalysis } from "@/components/analysis/use-analysis";
import type { Comparison, PolicyPair } from "@/lib/analysis/compare/compare";
import type { Policy } from "@/lib/policy/policy";
import { ComparisonView } from "./comparison-view";
import { openUnder } from "./open-under";

interface PolicyComparisonProps {
  readonly before: Policy;
  readonly after: Policy;
  /** The same two in the modes that they ask for themselves, to be judged as well. */
  readonly inOwnModes?: PolicyPair;
  readonly onOpen?: () => void;
}

/** What got looser and what got stricter, worked out off the main thread. */
export function PolicyComparison({ before, after, inOwnModes, onOpen }: PolicyComparisonProps): ReactNode {
  const { result, problem, isStale } = useAnalysis<Comparison>(
    useCallback(
      (analyst) => analyst.compare([[before, after], ...(inOwnModes ? [inOwnModes] : [])]),
      [before, after, inOwnModes],
    ),
  );
  // A proof about two other policies must never stand here, even for a moment.
  if (!result || isStale)
    return <Pending problem={isStale ? undefined : problem}>Comparing the decisions…</Pending>;
  return (
    <ComparisonView
      comparison={result}
      onOpen={({ mode }) => {
        openUnder(mode && inOwnModes ? inOwnModes[1] : after);
        onOpen?.();
      }}
    />
  );
}
