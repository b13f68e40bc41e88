// The one managed file that closes some guarantees in every repository.
import type { Closure } from "../../analysis/guarantees/close-guarantee";
import type { Breach } from "../../analysis/guarantees/audit";
import type { PolicyAnalysis } from "../../engines/analysers";
import { setSettingsText, type ClaudePolicy } from "../../engines/claude";
import { applyEdits } from "../../engines/writers";
import type { Guarantee } from "../../policy/guarantee";
import { describeCall } from "../../trace/call";

export interface Repository {
  readonly name: string;
  readonly policy: ClaudePolicy;
}

export interface ManagedProposal {
  readonly text: string;
  /** Calls that are no part of a guarantee, and get stricter too. */
  readonly bystanders: Closure["bystanders"];
  /** Where a guarantee still does not hold under it. */
  readonly left: readonly { readonly target: string; readonly guarantee: string; readonly example: Breach }[];
}

/** Auto mode sets broad allows aside, and in a headless run they are back. So default mode counts as well. */
function inEachMode(policy: ClaudePolicy): ClaudePolicy[] {
  return policy.context.mode
    ? [policy]
    : [policy, { ...policy, context: { ...policy.context, mode: "default" } }];
}

export function proposeManagedFile(
  analysis: PolicyAnalysis,
  repositories: readonly Repository[],
  guarantees: readonly Guarantee[],
  current = "{}\n",
): ManagedProposal {
  const cases = repositories.flatMap(({ name, policy }) =>
    inEachMode(policy).map((one) => ({ name, policy: one })),
  );
  let text = current;
  const under = (policy: ClaudePolicy): ClaudePolicy => setSettingsText(policy, "managed", text);
  const breachOf = (policy: ClaudePolicy, guarantee: Guarantee): Breach | undefined =>
    analysis.audit(under(policy), [guarantee]).results[0]?.examples[0];

  const bystanders = new Map<string, Closure["bystanders"][number]>();
  for (const guarantee of guarantees)
    for (const { policy } of cases) {
      if (!breachOf(policy, guarantee)) continue;
      const open: ClaudePolicy = {
        ...under(policy),
        context: { ...policy.context, onlyFileToChange: "managed" },
      };
      const closure = analysis.closeGuarantee(open, guarantee);
      text = applyEdits(open, closure.edits).settings.managed ?? text;
      for (const one of closure.bystanders) bystanders.set(describeCall(one.call), one);
    }

  // What is promised rests on the finished file, and not on the steps that led to it.
  const left = guarantees.flatMap((guarantee) =>
    cases.flatMap(({ name, policy }) => {
      const example = breachOf(policy, guarantee);
      return example ? { target: name, guarantee: guarantee.id, example } : [];
    }),
  );
  const distinct = new Map(left.map((one) => [`${one.guarantee} ${one.target}`, one]));
  return { text, bystanders: [...bystanders.values()], left: [...distinct.values()] };
}
