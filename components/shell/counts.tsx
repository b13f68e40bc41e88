import { X } from "lucide-react";
import { useDeferredValue, useMemo, type ReactNode } from "react";
import { useTestResults } from "@/components/tests/use-test-results";
import { Tag } from "@/components/ui/tag";
import { compiledFor } from "@/lib/policy/judge";
import type { Policy } from "@/lib/policy/policy";
import { usePolicy } from "@/lib/store/policy";

function countRules(policy: Policy): number {
  if (policy.kind === "claude")
    return compiledFor(policy).files.reduce((sum, { rules }) => sum + rules.length, 0);
  const { safeCommands, dangerousPatterns, allowlist } = policy.harness;
  return safeCommands.length + dangerousPatterns.length + allowlist.length;
}

export function RulesCount(): ReactNode {
  const policy = useDeferredValue(usePolicy());
  const size = useMemo(() => countRules(policy), [policy]);
  return size > 0 && <Tag>{size.toLocaleString("en")}</Tag>;
}

export function TestsCount(): ReactNode {
  const results = useTestResults(useDeferredValue(usePolicy()));
  const passing = results.filter(({ passed }) => passed).length;
  if (results.length === 0) return null;
  return (
    <Tag>
      {passing < results.length && (
        <X data-tone="deny" aria-label="some fail" className="text-tone size-3" strokeWidth={3} />
      )}
      {passing}/{results.length}
    </Tag>
  );
}
