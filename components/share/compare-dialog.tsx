import { useState, type ReactNode } from "react";
import { PolicyChanges } from "@/components/history/policy-changes";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { usePolicy } from "@/lib/store/policy";
import { usePreview } from "@/lib/store/preview";
import { listPolicies } from "@/lib/store/saved-policies";
import { useStored } from "@/lib/store/use-stored";
import { visible } from "@/lib/trace/visible";

export function CompareDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const shared = usePolicy();
  const stored = useStored(listPolicies, undefined);
  const [pickedId, setPickedId] = useState(usePreview().returnTo);
  const candidates = stored?.value?.readable.filter(({ policy }) => policy.kind === shared.kind) ?? [];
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
