import { Check, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { addTests, testOf } from "@/lib/policy/test-edits";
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
  const isSaved = expected === decision;
  return (
    <div className="flex items-center gap-2">
      {expected && !isSaved && (
        <span className="text-xs font-medium max-sm:sr-only">A test expects {expected}</span>
      )}
      <Button
        small
        icon={isSaved ? Check : FlaskConical}
        aria-disabled={isSaved}
        onClick={() => isSaved || updatePolicy((policy) => addTests(policy, [{ call, expect: decision }]))}
      >
        {isSaved ? "Saved as test" : expected ? "Update the test" : "Save as test"}
      </Button>
    </div>
  );
}
