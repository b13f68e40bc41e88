import { useEffect } from "react";
import { create } from "zustand";
import { JobQueue } from "@/components/analysis/analyst";
import type { Finding, FindingGroup } from "@/lib/analysis/findings/finding";
import { worstAmong, type WorstCase } from "@/lib/effects/worst-case";
import type { Policy } from "@/lib/policy/policy";
import { useOpenPolicy } from "@/lib/store/policy";

export interface RuleKey {
  /** Set for a rule in a further file of its source. */
  readonly file?: string;
  readonly source: string;
  readonly list: string;
  readonly text: string;
}

interface FindingsState {
  /** What the findings are about. After an edit, the open policy is ahead of it for a moment. */
  readonly policy?: Policy;
  readonly id?: string;
  readonly groups?: readonly FindingGroup[];
  readonly byRule?: ReadonlyMap<string, readonly Finding[]>;
  readonly worstCases?: ReadonlyMap<string, WorstCase>;
  readonly problem?: string;
}

const useStore = create<FindingsState>(() => ({}));

/** A worker of their own, so that the findings of a large policy never hold up a fix or a comparison. */
const queue = new JobQueue();
let latest: { readonly policy: Policy; readonly withdraw: () => void } | undefined;

const keyOf = ({ source, file = source, list, text }: RuleKey): string => `${file} ${list} ${text}`;

function indexByRule(groups: readonly FindingGroup[]): Map<string, Finding[]> {
  const byRule = new Map<string, Finding[]>();
  for (const finding of groups.flatMap(({ findings }) => findings)) {
    const key = finding.rule && keyOf(finding.rule);
    const others = (key && byRule.get(key)) || [];
    if (key && others.every(({ code }) => code !== finding.code)) byRule.set(key, [...others, finding]);
  }
  return byRule;
}

function request(policy: Policy, id: string | undefined): void {
  if (latest?.policy === policy) return;
  latest?.withdraw();
  const withdraw = queue.submit(
    (analyst) => Promise.all([analyst.findings(policy), analyst.worstCases(policy)]),
    ({ result: [groups, weighed] = [], problem }) => {
      const worstCases = new Map(weighed?.map(({ rule, worstCase }) => [keyOf(rule), worstCase]));
      useStore.setState({ policy, id, groups, byRule: groups && indexByRule(groups), worstCases, problem });
    },
  );
  latest = { policy, withdraw };
}

/** The open policy's findings, worked out once for all who ask. */
export function useFindings(): FindingsState & { readonly isStale: boolean } {
  const { policy, id } = useOpenPolicy();
  const state = useStore();
  useEffect(() => policy && request(policy, id), [policy, id]);
  return state.id === id ? { ...state, isStale: state.policy !== policy } : { isStale: true };
}

/** The findings on these rules, the most serious of each rule first. */
export function useRuleFindings(rules: readonly RuleKey[]): Finding[] {
  const { byRule } = useFindings();
  return rules.flatMap((rule) => byRule?.get(keyOf(rule)) ?? []);
}

/** The worst that runs through any of these allow rules. */
export function useWorstCase(rules: readonly RuleKey[]): WorstCase | undefined {
  const { worstCases } = useFindings();
  return worstAmong(rules.map((rule) => worstCases?.get(keyOf(rule))));
}
