import { useCallback, type ReactNode } from "react";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { Code, Prose } from "@/components/ui/code";
import { Panel } from "@/components/ui/panel";
import type { Sorted } from "@/lib/analysis/findings/accepted";
import { usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";

/** The findings that the policy lets stand. They are kept in view, since a link from anyone can accept one. */
export function AcceptedFindings(): ReactNode {
  const policy = usePolicy();
  const { result = [] } = useAnalysis<Sorted["accepted"]>(
    useCallback((analyst) => analyst.acceptedFindings(policy), [policy]),
  );
  if (result.length === 0) return null;
  return (
    <Panel flush title="Findings that the policy accepts">
      <ul aria-label="Accepted findings">
        {result.map(({ rule, message, reason }, index) => (
          <li key={index} className="border-t px-4 py-2.5 text-[13px] leading-5.5 wrap-anywhere">
            {rule && <Code>{rule.text}</Code>} <Prose>{message}</Prose>
            <span className="text-muted block">Reason: {visible(reason)}</span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
