"use client";

import { useCallback, useMemo, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { PolicyChanges } from "@/components/history/policy-changes";
import { Button } from "@/components/ui/button";
import { Prose } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { applySteps } from "@/lib/analysis/change";
import type { TestEffect } from "@/lib/analysis/fixes/fixes";
import type { Proposal } from "@/lib/analysis/fixes/proposal";
import type { Policy } from "@/lib/policy/policy";
import { attempt } from "@/lib/store/attempt";
import { undo, updatePolicy } from "@/lib/store/policy";
import { notify } from "@/lib/store/toast";
import { InputError } from "@/lib/trace/input-error";
import { TestOutcome } from "./test-outcome";

/** A change, and the policy that it was worked out for. */
export interface Offer {
  readonly policy: Policy;
  readonly change: Proposal;
}

const rulesOf = (policy: Policy): object => (policy.kind === "claude" ? policy.settings : policy.harness);

function accept({ policy, change }: Offer): void {
  const isApplied = updatePolicy((current) => {
    // The steps name rules by their positions.
    if (rulesOf(current) !== rulesOf(policy))
      throw new InputError("The policy changed meanwhile, so nothing was applied.");
    return applySteps(current, change.steps);
  }, `Before “${change.title}”`);
  if (isApplied) notify("The change was applied.", { label: "Undo", run: undo });
}

function Effects({
  before,
  after,
  onOpen,
}: {
  readonly before: Policy;
  readonly after: Policy;
  readonly onOpen: () => void;
}): ReactNode {
  const { result, problem } = useAnalysis<TestEffect>(
    useCallback((analyst) => analyst.testEffect(before, after), [before, after]),
  );
  return (
    <>
      {result ? (
        <TestOutcome tests={result} onOpen={onOpen} />
      ) : (
        <Pending problem={problem}>Running the tests…</Pending>
      )}
      <PolicyChanges before={before} after={after} onOpen={onOpen} />
    </>
  );
}

/** All that a change does, before it is made. */
export function ReviewDialog({
  offer,
  onClose,
}: {
  readonly offer: Offer;
  readonly onClose: () => void;
}): ReactNode {
  const { policy, change } = offer;
  const { value: after, problem } = useMemo(
    () => attempt(() => applySteps(policy, change.steps)),
    [policy, change],
  );
  const apply = (): void => {
    accept(offer);
    onClose();
  };
  return (
    <Dialog
      title={change.title}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" disabled={!after} onClick={apply}>
            Apply
          </Button>
        </>
      }
    >
      {change.caution && (
        <Notice kind="warning">
          <Prose>{change.caution}</Prose>
        </Notice>
      )}
      {after ? (
        <Effects before={policy} after={after} onOpen={onClose} />
      ) : (
        <Notice kind="error">{problem}</Notice>
      )}
    </Dialog>
  );
}
