import { useCallback, useDeferredValue, useMemo, type ReactNode } from "react";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { EditList } from "@/components/fixes/edit-list";
import { WorstCaseLine } from "@/components/fixes/worst-case-line";
import { Checkbox } from "@/components/ui/fields";
import type { Gated } from "@/lib/analysis/risks/gate";
import { worstAmong } from "@/lib/effects/worst-case";
import type { RulePlace } from "@/lib/engines/claude/builder/try-rule";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { worstCaseOfRule } from "@/lib/engines/claude/suggest/worst-case";
import { adding, type Edit } from "@/lib/policy/edit";
import { attempt } from "@/lib/store/attempt";

interface RuleRiskProps {
  /** Without the rule that is being edited. */
  readonly policy: ClaudePolicy;
  /** One allow rule, or all those of a family. */
  readonly rules: readonly string[];
  readonly place: RulePlace;
  readonly hasAsks: boolean;
  readonly onAsks: (asks: readonly Edit[]) => void;
}

function CompanionAsks({ policy, rules, place, hasAsks, onAsks }: RuleRiskProps): ReactNode {
  const { result, isStale } = useAnalysis<Gated>(
    useCallback(
      (analyst) =>
        analyst.passGate(policy, {
          title: "",
          edits: rules.map((rule) => adding(place.source, "allow", rule)),
        }),
      [policy, rules, place],
    ),
  );
  if (!result || isStale || result.companions.length === 0) return null;
  return (
    <div className="flex flex-col gap-1.5 text-[13px]">
      <Checkbox
        label="Add ask rules for its risky uses"
        checked={hasAsks}
        onChange={(isOn) => onAsks(isOn ? result.companions : [])}
      />
      <EditList edits={result.companions} />
    </div>
  );
}

/** The worst that an allow rule lets the agent do by itself, and the ask rules that would stop that. */
export function RuleRisk(props: RuleRiskProps): ReactNode {
  const { place, policy } = props;
  const rules = useDeferredValue(props.rules);
  const worstCase = useMemo(
    () =>
      worstAmong(
        rules.map((rule) => attempt(() => worstCaseOfRule(rule, place, { programs: policy.programs })).value),
      ),
    [rules, place, policy.programs],
  );
  if (!worstCase || rules !== props.rules) return null;
  return (
    <>
      <WorstCaseLine worstCase={worstCase} />
      {worstCase.isRisky && <CompanionAsks {...props} />}
    </>
  );
}
