import { useState, type ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { useIsPainted } from "@/components/ui/use-is-painted";
import type { Policy } from "@/lib/policy/policy";
import { isWorthListing } from "@/lib/trace/objections";
import type { Trace } from "@/lib/trace/trace";
import { LostRules } from "./lost-rules";
import { OrderOfChecks } from "./order-of-checks";
import { Parts } from "./parts";

const Objections = onDemand(async () => (await import("./objections")).Objections);

export function TraceDetails({
  policy,
  trace,
}: {
  readonly policy: Policy;
  readonly trace: Trace;
}): ReactNode {
  // A picked part holds for its own trace. The next one starts from the part that decided.
  const [picked, setPicked] = useState<{ trace: Trace; part: number }>();
  const part = picked?.trace === trace ? picked.part : trace.decidingPart;
  const pick = (index: number): void => setPicked(index === part ? undefined : { trace, part: index });
  const isPainted = useIsPainted();
  const { AboveParts, BelowLostRules } = slotsOf(policy);
  return (
    <>
      <PanelBoundary name="The engine's panel" resetKey={trace}>
        {AboveParts && <AboveParts policy={policy} trace={trace} />}
      </PanelBoundary>
      <PanelBoundary name="The list of reasons" resetKey={trace}>
        {isWorthListing(trace) && <Objections trace={trace} />}
      </PanelBoundary>
      {trace.parts.length > 0 && <Parts policy={policy} trace={trace} selected={part} onSelect={pick} />}
      <LostRules trace={trace} />
      <PanelBoundary name="The engine's panel" resetKey={trace}>
        {isPainted && BelowLostRules && <BelowLostRules policy={policy} trace={trace} />}
      </PanelBoundary>
      <OrderOfChecks trace={trace} part={part} />
    </>
  );
}
