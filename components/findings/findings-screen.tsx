"use client";

import { BrushCleaning, ListChecks } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { ShortList } from "@/components/analysis/short-list";
import { CompareFilesButton } from "@/components/compare/compare-files";
import { slotsOf } from "@/components/engines/registry";
import { ReviewDialog, type Offer } from "@/components/fixes/review-dialog";
import { GuaranteesPanel } from "@/components/guarantees/guarantees-panel";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Screen } from "@/components/ui/screen";
import { cleanUpEdits, SEVERITIES, type FindingGroup } from "@/lib/analysis/findings/finding";
import type { Change } from "@/lib/policy/edit";
import { usePolicy } from "@/lib/store/policy";
import { FindingGroupCard } from "./finding-group";
import { SEVERITY_NAMES } from "./severity-icon";
import { useFindings } from "./use-findings";

function Groups({
  groups,
  onFix,
}: {
  readonly groups: readonly FindingGroup[];
  readonly onFix?: (change: Change) => void;
}): ReactNode {
  const { noFindings = "None of this engine's checks found anything." } = slotsOf(usePolicy());
  if (groups.length === 0)
    return (
      <EmptyState icon={ListChecks} title="No findings about the rules themselves">
        {noFindings}
      </EmptyState>
    );
  return SEVERITIES.map((severity) => {
    const own = groups.filter((group) => group.severity === severity);
    return (
      own.length > 0 && (
        <div key={severity} aria-busy={!onFix}>
          <h2 className="text-muted mb-2 text-[13px] font-semibold">{SEVERITY_NAMES[severity]}s</h2>
          <ShortList items={own} first={10} className="flex flex-col gap-3" buttonClassName="mt-2">
            {(group) => <FindingGroupCard group={group} onFix={onFix} />}
          </ShortList>
        </div>
      )
    );
  });
}

export function FindingsScreen(): ReactNode {
  const { policy, groups, problem, isStale } = useFindings();
  const [offer, setOffer] = useState<Offer>();
  const clutter = useMemo(() => cleanUpEdits(groups ?? []), [groups]);
  const onFix = policy && !isStale ? (change: Change) => setOffer({ policy, change }) : undefined;
  const count = clutter.length === 1 ? "1 rule" : `${clutter.length.toLocaleString("en")} rules`;
  return (
    <Screen
      title="Findings"
      summary="What can happen unasked, and what is wrong with the rules. Each example opens its trace."
      actions={
        <>
          <CompareFilesButton />
          {clutter.length > 0 && (
            <Button
              variant="primary"
              icon={BrushCleaning}
              disabled={!onFix}
              onClick={() =>
                onFix?.({ title: `Remove ${count} without changing any decision`, edits: clutter })
              }
            >
              Clean up {count}
            </Button>
          )}
        </>
      }
    >
      <PanelBoundary name="The guarantees">
        <GuaranteesPanel />
      </PanelBoundary>
      {groups ? (
        <Groups groups={groups} onFix={onFix} />
      ) : (
        <Pending problem={problem}>Checking the rules…</Pending>
      )}
      {offer && <ReviewDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </Screen>
  );
}
