import { Check, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { addTests, testOf } from "@/lib/policy/test-edits";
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
  const expected = testOf(usePolicy(), call)?.expect;
  const isTested = expected === decision;
  // A test runs in the policy's own mode, where the verdict may differ.
  const isInOtherMode = usePlayground((state) => state.triedMode !== undefined);
  const message = expected && `The test now expects ${decision}, and no longer ${expected}.`;
  if (isInOtherMode) return null;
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
          isTested || updatePolicy((policy) => addTests(policy, [{ call, expect: decision }]), { message })
        }
      >
        {isTested ? "Has a test" : expected ? "Update the test" : "Save as test"}
      </Button>
    </div>
  );
}
