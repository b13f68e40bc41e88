import type { ReactNode } from "react";
import { PolicyComparison } from "@/components/compare/policy-comparison";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { TextDiff } from "@/components/ui/text-diff";
import { differingSections } from "@/lib/formats/sections";
import type { Policy } from "@/lib/policy/policy";

interface PolicyChangesProps {
  readonly before: Policy;
  readonly after: Policy;
  /** Called when an example is opened in the playground. */
  readonly onOpen?: () => void;
}

/** What the change does to decisions, and then the lines that differ. */
export function PolicyChanges({ before, after, onOpen }: PolicyChangesProps): ReactNode {
  const changes = differingSections({ ...before, name: after.name }, after);
  if (changes.length === 0) return <p className="text-muted">No differences: the two are the same.</p>;
  return (
    <div className="flex flex-col gap-4">
      <PanelBoundary name="The comparison" resetKey={before}>
        <PolicyComparison before={before} after={after} onOpen={onOpen} />
      </PanelBoundary>
      {changes.map((change) => (
        <div key={change.label}>
          <h3 className="text-muted mb-1 text-xs font-medium">{change.label}</h3>
          <TextDiff {...change} />
        </div>
      ))}
    </div>
  );
}
