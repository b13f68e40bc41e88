import { CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { ShortList } from "@/components/analysis/short-list";
import { CallLink } from "@/components/ui/call-link";
import type { TestEffect } from "@/lib/analysis/fixes/fixes";

function summaryOf({ total, passing }: TestEffect): string {
  if (total === 0) return "The policy has no tests to check it against.";
  if (passing < total) return `It breaks no test: ${passing} of ${total} pass.`;
  return total === 1 ? "The policy's one test passes." : `All ${total} tests pass.`;
}

/** What a change does to the policy's tests. */
export function TestOutcome({
  tests,
  onOpen,
}: {
  readonly tests: TestEffect;
  readonly onOpen?: () => void;
}): ReactNode {
  const { broken } = tests;
  if (broken.length === 0) return <p className="text-muted text-[13px]">{summaryOf(tests)}</p>;
  return (
    <div className="text-[13px]">
      <p className="flex items-center gap-1.5 font-semibold">
        <CircleX aria-hidden className="size-4" />
        It breaks {broken.length === 1 ? "a test" : `${broken.length} tests`}:
      </p>
      <ShortList items={broken} first={2} className="mt-1 flex flex-col gap-1">
        {({ call, expect }) => (
          <>
            <CallLink call={call} onOpen={onOpen} /> <span className="text-muted">expects {expect}</span>
          </>
        )}
      </ShortList>
    </div>
  );
}
