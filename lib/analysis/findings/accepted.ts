import type { Acceptance, Policy } from "../../policy/policy";
import type { Finding } from "./finding";

/** An entry without a rule is for findings without one, so that no entry can accept a rule that comes later. */
function accepts({ code, rule }: Acceptance, finding: Finding): boolean {
  return code === finding.code && rule === finding.rule?.text;
}

export interface Sorted {
  readonly standing: Finding[];
  readonly accepted: (Finding & { readonly reason: string })[];
  /** The policy's entries that accept nothing. */
  readonly idle: Acceptance[];
}

/** Sets apart the findings that the policy accepts. */
export function sortByAcceptance({ accepted = [] }: Policy, findings: readonly Finding[]): Sorted {
  const entryFor = (finding: Finding): Acceptance | undefined =>
    accepted.find((one) => accepts(one, finding));
  return {
    standing: findings.filter((finding) => !entryFor(finding)),
    accepted: findings.flatMap((finding) => {
      const entry = entryFor(finding);
      return entry ? { ...finding, reason: entry.reason } : [];
    }),
    idle: accepted.filter((entry) => !findings.some((finding) => accepts(entry, finding))),
  };
}
