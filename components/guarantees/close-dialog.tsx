import { useCallback, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { ShortList } from "@/components/analysis/short-list";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { EditList } from "@/components/fixes/edit-list";
import { ReviewDialog } from "@/components/fixes/review-dialog";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { Closure } from "@/lib/analysis/guarantees/close-guarantee";
import type { Guarantee } from "@/lib/policy/guarantee";
import { withGuarantee } from "@/lib/policy/guarantee-list";
import type { Policy } from "@/lib/policy/policy";
import { describeCall } from "@/lib/trace/call";

export interface Closing {
  readonly policy: Policy;
  readonly guarantee: Guarantee;
}

function StillOpen({ closure: { left, edits } }: { readonly closure: Closure }): ReactNode {
  return (
    left[0] && (
      <Notice kind="warning">
        {edits.length > 0 ? "It stays open even with these rules" : "No rule that you can add closes it"}:{" "}
        <Code>{describeCall(left[0])}</Code> still gets through.
      </Notice>
    )
  );
}

function Bystanders({ closure: { bystanders } }: { readonly closure: Closure }): ReactNode {
  if (bystanders.length === 0)
    return <p className="text-muted text-[13px]">None of whyask&apos;s everyday commands gets stricter.</p>;
  return (
    <section aria-label="Other commands that it stops" className="text-[13px]">
      <h3 className="mb-1 font-semibold">The price: these other commands get stricter too</h3>
      <ShortList items={bystanders} first={5} className="flex flex-col gap-1">
        {({ call, before, after }) => (
          <span className="flex items-start gap-2">
            <DecisionBadge decision={after} />
            <span className="min-w-0">
              <Code>{describeCall(call)}</Code> <span className="text-muted">was {before}</span>
            </span>
          </span>
        )}
      </ShortList>
    </section>
  );
}

/** The rules that close a guarantee, and what they cost. Applying them also puts the guarantee into the policy. */
export function CloseDialog({
  policy,
  guarantee,
  onClose,
}: Closing & { readonly onClose: () => void }): ReactNode {
  const { result: closure, problem } = useAnalysis<Closure>(
    useCallback((analyst) => analyst.closeGuarantee(policy, guarantee), [policy, guarantee]),
  );
  if (!closure?.edits.length)
    return (
      <Dialog title="Close it" onClose={onClose}>
        {closure ? (
          <StillOpen closure={closure} />
        ) : (
          <Pending problem={problem}>Looking for the fewest rules…</Pending>
        )}
      </Dialog>
    );
  return (
    <ReviewDialog
      offer={{ policy, change: closure }}
      alongWith={(next) => withGuarantee(next, guarantee)}
      onClose={onClose}
    >
      <StillOpen closure={closure} />
      <EditList edits={closure.edits} />
      <Bystanders closure={closure} />
    </ReviewDialog>
  );
}
