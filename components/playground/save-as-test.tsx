import { Check, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { addTests, testOf } from "@/lib/policy/test-edits";
import { traceOf } from "@/lib/store/decide";
import { usePlayground } from "@/lib/store/playground";
import { updatePolicy, usePolicy } from "@/lib/store/policy";
import type { Call } from "@/lib/trace/call";
import type { Decision } from "@/lib/trace/decision";

export function SaveAsTest({
  call,
  decision,
}: {
  readonly call: Call;
  readonly decision: Decision;
}): ReactNode {
  const policy = usePolicy();
  const expected = testOf(policy, call)?.expect;
  const isTested = expected === decision;
  // A test runs in the policy's own mode and directory, where the verdict may differ.
  const isInOtherMode = usePlayground((state) => state.triedMode !== undefined);
  const isFromElsewhere = usePlayground(({ context }) => context !== undefined);
  const message = expected && `The test now expects ${decision}, and no longer ${expected}.`;
  if (isInOtherMode || (isFromElsewhere && traceOf(policy, call).trace?.outcome.decision !== decision))
    return null;
  return (
    <div className="flex items-center gap-2">
      {expected && !isTested && (
        <span className="text-xs font-medium max-sm:sr-only">A test expects {expected}</span>
      )}
      <Button
        small
        icon={isTested ? Check : FlaskConical}
        aria-disabled={isTested}
        onClick={() =>
          isTested || updatePolicy((current) => addTests(current, [{ call, expect: decision }]), { message })
        }
      >
        {isTested ? "Has a test" : expected ? "Update the test" : "Save as test"}
      </Button>
    </div>
  );
}
