import { X } from "lucide-react";
import { useDeferredValue, useMemo, type ReactNode } from "react";
import { Tag } from "@/components/ui/tag";
import { engineOf } from "@/lib/engines/registry";
import { useTestResults } from "@/lib/store/decide";
import { usePolicy } from "@/lib/store/policy";

export function RulesCount(): ReactNode {
  const policy = useDeferredValue(usePolicy());
  const size = useMemo(() => engineOf(policy).rules(policy).length, [policy]);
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
