import type { ReactNode } from "react";
import { CallLink } from "@/components/ui/call-link";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import type { Example } from "@/lib/analysis/findings/finding";
import { describeCall } from "@/lib/trace/call";

/** A finding's example, which opens in the playground in the mode that it was judged in. */
export function ExampleLine({
  example: { call, decision, mode },
  onOpen,
}: {
  readonly example: Example;
  readonly onOpen?: () => void;
}): ReactNode {
  return (
    <div className="flex items-start gap-2 text-[13px]">
      <DecisionBadge decision={decision} />
      <div className="flex min-w-0 flex-wrap items-baseline gap-x-2 pt-px">
        <CallLink call={call} context={mode ? { mode } : undefined} onOpen={onOpen}>
          <Code className="line-clamp-2">{describeCall(call)}</Code>
        </CallLink>
        {mode && <span className="text-muted text-xs">in {mode} mode</span>}
      </div>
    </div>
  );
}
