import type { PartActions } from "../../effects/bash-parts";
import { classifyAfresh } from "../../effects/classify";
import type { Guarantee } from "../../policy/guarantee";
import { settingOf, type Policy } from "../../policy/policy";
import { subjectOf, type Call } from "../../trace/call";
import { remembered } from "../../trace/remembered";
import type { Analyser } from "../analyser";
import { callsThrough } from "../risks/through";
import { audit, breaks, judgeOf, reachOf, type GuaranteeStatus } from "./audit";
import { concernOf } from "./concerns";

/**
 * The statuses that `audit` gives, without its counts and examples. So it can stop at the first breach, and need not
 * classify the calls that are stopped anyway.
 */
export function statusesOf(
  analyser: Analyser,
  policy: Policy,
  guarantees: readonly Guarantee[],
): GuaranteeStatus[] {
  if (analyser.isShellOnly) return audit(analyser, policy, guarantees).results.map(({ status }) => status);
  const [setting, { patterns, calls }, judge] = [
    settingOf(policy),
    reachOf(analyser, policy),
    judgeOf(analyser, policy),
  ];
  const usesPowerShell = patterns.some(({ tool }) => tool === "PowerShell");
  // Each guarantee meets nearly the same calls.
  const classified = new Map<string, PartActions[]>();
  const partsOf = (call: Call): PartActions[] =>
    remembered(classified, `${call.tool} ${subjectOf(call)}`, () => classifyAfresh(call, setting));
  return guarantees.map((guarantee) => {
    const concern = concernOf(guarantee, setting);
    let status: GuaranteeStatus = "holds";
    const opens = (call: Call, isStock: boolean): boolean => {
      const { decision } = judge(call);
      const isBreach = breaks(guarantee.level ?? "never-unasked", decision);
      const matters = isBreach || (decision === "classifier" && status === "holds");
      if (!matters || !(isStock || concern.isMet(partsOf(call)))) return false;
      status = isBreach ? "open" : "classifier";
      return isBreach;
    };
    const isOpen =
      concern.calls().some((call) => (usesPowerShell || call.tool !== "PowerShell") && opens(call, true)) ||
      calls.some((call) => opens(call, false)) ||
      patterns.some((pattern) => callsThrough(pattern, concern.probes).some((call) => opens(call, false)));
    return isOpen ? "open" : status;
  });
}
