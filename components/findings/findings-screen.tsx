"use client";

import { BrushCleaning, FolderGit2, ListChecks } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { ShortList } from "@/components/analysis/short-list";
import { CompareFilesButton } from "@/components/compare/compare-files";
import { slotsOf } from "@/components/engines/registry";
import { ReviewDialog, type Offer } from "@/components/fixes/review-dialog";
import { GuaranteesPanel } from "@/components/guarantees/guarantees-panel";
import { useRepositories } from "@/components/repositories/state";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Screen } from "@/components/ui/screen";
import { cleanUpEdits, SEVERITIES, type FindingGroup } from "@/lib/analysis/findings/finding";
import type { Change } from "@/lib/policy/edit";
import { usePolicy } from "@/lib/store/policy";
import { AcceptedFindings } from "./accepted-findings";
import { FindingGroupCard } from "./finding-group";
import { SEVERITY_NAMES } from "./severity-icon";
import { useFindings } from "./use-findings";

const RepositoriesPanel = onDemand(
  async () => (await import("@/components/repositories/repositories-panel")).RepositoriesPanel,
);

function Groups({
  groups,
  onFix,
}: {
  readonly groups: readonly FindingGroup[];
  readonly onFix?: (change: Change) => void;
}): ReactNode {
  const policy = usePolicy();
  const { noFindings = "None of this engine's checks found anything." } = slotsOf(policy);
  if (groups.length === 0)
    return (
      <EmptyState
        icon={ListChecks}
        title={`No ${policy.accepted?.length ? "other " : ""}findings about the rules themselves`}
      >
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
  const showsRepositories = useRepositories(({ isOpen }) => isOpen);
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
          <Button
            icon={FolderGit2}
            aria-expanded={showsRepositories}
            onClick={() => useRepositories.setState({ isOpen: !showsRepositories })}
          >
            Many repositories
          </Button>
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
      <PanelBoundary name="The repositories">{showsRepositories && <RepositoriesPanel />}</PanelBoundary>
      {showsRepositories && <h2 className="text-muted -mb-2 text-[13px] font-semibold">The open policy</h2>}
      <PanelBoundary name="The guarantees">
        <GuaranteesPanel />
      </PanelBoundary>
      {groups ? (
        <Groups groups={groups} onFix={onFix} />
      ) : (
        <Pending problem={problem}>Checking the rules…</Pending>
      )}
      {policy?.accepted && <AcceptedFindings />}
      {offer && <ReviewDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </Screen>
  );
}
