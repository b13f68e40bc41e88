import { useState, type ReactNode } from "react";
import { PolicyChanges } from "@/components/history/policy-changes";
import { useOwnPolicies } from "@/components/policies/use-own-policies";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { usePolicy } from "@/lib/store/policy";
import { usePreview } from "@/lib/store/view";
import { visible } from "@/lib/trace/visible";

export function CompareDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const shared = usePolicy();
  const stored = useOwnPolicies();
  const [pickedId, setPickedId] = useState(usePreview().covered[0]?.policyId);
  const candidates = stored?.policies.filter(({ policy }) => policy.kind === shared.kind) ?? [];
  const own = candidates.find(({ id }) => id === pickedId) ?? candidates[0];
  return (
    <Dialog wide title="If you took this policy in place of yours" onClose={onClose}>
      {stored && !own && (
        <Notice>
          {stored.problem ?? "This browser holds no policy of the same kind to compare it with."}
        </Notice>
      )}
      {own && (
        <>
          <Select
            label="Your policy"
            value={own.id}
            options={candidates.map(({ id, policy }) => ({ value: id, label: visible(policy.name) }))}
            onChange={setPickedId}
          />
          <PolicyChanges before={own.policy} after={shared} onOpen={onClose} />
        </>
      )}
    </Dialog>
  );
}
