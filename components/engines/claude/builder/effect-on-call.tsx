import { useDeferredValue, useMemo, type ReactNode } from "react";
import { Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Notice } from "@/components/ui/notice";
import { saveRule, type RuleDraft } from "@/lib/engines/claude/editing/rows";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { claudeDecider } from "@/lib/engines/claude/read-policy";
import { attempt } from "@/lib/store/attempt";
import type { Call } from "@/lib/trace/call";
import { explainTrace } from "@/lib/trace/explain";

interface EffectOnCallProps {
  readonly policy: ClaudePolicy;
  readonly draft: RuleDraft;
  readonly call: Call;
}

/** Warns when the new rule would not get its way, as an allow does not against an ask. */
export function EffectOnCall({ policy, draft, call }: EffectOnCallProps): ReactNode {
  const deferred = useDeferredValue(draft);
  const edited = useMemo(() => attempt(() => saveRule(policy, deferred)).value, [policy, deferred]);
  const trace = edited && attempt(() => claudeDecider(edited)(call)).value;
  if (!trace || trace.outcome.decision === deferred.list) return null;
  return (
    <Notice kind="warning">
      <p className="leading-6">
        With this rule in the policy, the sample still gets{" "}
        <DecisionBadge decision={trace.outcome.decision} />
      </p>
      <p className="text-[13px] leading-5.5">
        <Prose>{explainTrace(trace)}</Prose>
      </p>
    </Notice>
  );
}
