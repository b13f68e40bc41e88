"use client";

import { useCallback, useMemo, useState, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { openUnder } from "@/components/compare/open-under";
import { PolicyChanges } from "@/components/history/policy-changes";
import { Button } from "@/components/ui/button";
import { Prose } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { TestEffect } from "@/lib/analysis/fixes/fixes";
import type { Proposal } from "@/lib/analysis/fixes/proposal";
import { applyEdits } from "@/lib/engines/registry";
import type { Policy } from "@/lib/policy/policy";
import { attempt } from "@/lib/store/attempt";
import { updatePolicy, usePolicy } from "@/lib/store/policy";
import { InputError } from "@/lib/trace/input-error";
import { TestOutcome } from "./test-outcome";

/** A change, and the policy that it was worked out for. */
export interface Offer {
  readonly policy: Policy;
  readonly change: Proposal;
}

function accept(change: Proposal, reviewed: Policy): void {
  updatePolicy(
    (current) => {
      // The edits name rules by their positions.
      if (current !== reviewed) throw new InputError("The policy changed meanwhile, so nothing was applied.");
      return applyEdits(current, change.edits);
    },
    { checkpoint: `Before “${change.title}”`, message: `The change was applied: ${change.title}.` },
  );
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
        <TestOutcome
          tests={result}
          onOpen={() => {
            openUnder(after);
            onOpen();
          }}
        />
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
  // Another tab can change the open policy while this dialog is up.
  const [reviewed] = useState(usePolicy());
  const { value: after, problem } = useMemo(
    () => attempt(() => applyEdits(policy, change.edits)),
    [policy, change],
  );
  const apply = (): void => {
    accept(change, reviewed);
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
