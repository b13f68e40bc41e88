import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { RuleBadge } from "@/components/ui/decision-badge";
import type { RuleRef } from "@/lib/trace/trace";

/** A row for a rule that did not decide: the rule, where it is, and why not. */
export function RuleWithReason({
  rule,
  isIdle,
  children,
}: {
  readonly rule: RuleRef;
  /** It is not in force, or does not match. */
  readonly isIdle?: boolean;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <li className="flex gap-3 border-t px-4 py-2.5">
      <RuleBadge list={rule.list} isIdle={isIdle} />
      <div className="min-w-0">
        <p>
          <Code className="mr-1">{rule.text}</Code> <span className="text-muted text-xs">{rule.place}</span>
        </p>
        <p className="text-muted mt-0.5 text-[13px] leading-5.5">{children}</p>
      </div>
    </li>
  );
}
