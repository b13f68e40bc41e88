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
import type { Gated } from "@/lib/analysis/risks/gate";
import { applyEdits } from "@/lib/engines/writers";
import type { Policy } from "@/lib/policy/policy";
import { updatePolicy, usePolicy } from "@/lib/store/policy";
import { InputError } from "@/lib/trace/input-error";
import { GateNotes } from "./gate-notes";
import { TestOutcome } from "./test-outcome";

/** A change, and the policy that it was worked out for. */
export interface Offer {
  readonly policy: Policy;
  readonly change: Proposal | (Proposal & Gated);
}

function accept(change: Proposal, reviewed: Policy, alongWith: (policy: Policy) => Policy): void {
  updatePolicy(
    (current) => {
      // The edits name rules by their positions.
      if (current !== reviewed) throw new InputError("The policy changed meanwhile, so nothing was applied.");
      return alongWith(applyEdits(current, change.edits));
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

/** The change as the gate leaves it. One that has been through it already is taken as it is. */
function useGated({ policy, change }: Offer): { gated?: Proposal & Gated; problem?: string } {
  const known = "companions" in change ? change : undefined;
  const { result, problem } = useAnalysis<Proposal & Gated>(
    useCallback(async (analyst) => known ?? analyst.passGate(policy, change), [policy, change, known]),
  );
  return { gated: known ?? result, problem };
}

interface ReviewDialogProps {
  readonly offer: Offer;
  /** A further edit that is made with the change. */
  readonly alongWith?: (policy: Policy) => Policy;
  readonly onClose: () => void;
  readonly children?: ReactNode;
}

/** All that a change does, before it is made. Nothing is applied from here that has not been through the gate. */
export function ReviewDialog({
  offer,
  alongWith = (policy) => policy,
  onClose,
  children,
}: ReviewDialogProps): ReactNode {
  const { policy } = offer;
  // Another tab can change the open policy while this dialog is up.
  const [reviewed] = useState(usePolicy());
  const { gated: change, problem } = useGated(offer);
  const after = useMemo(() => change && applyEdits(policy, change.edits), [policy, change]);
  const isRisky = change?.worstCase?.isRisky;
  if (change?.keeps && change.edits.length === 0)
    return (
      <Dialog title={change.title} onClose={onClose} footer={<Button onClick={onClose}>Close</Button>}>
        <p>
          {isRisky
            ? "A few ask rules cannot stop all the risky things that this rule allows. Remove it, or write a narrower one."
            : "Another rule allows the same risky things, so deal with the wider one first."}
        </p>
      </Dialog>
    );
  const apply = (): void => {
    if (change) accept(change, reviewed, alongWith);
    onClose();
  };
  return (
    <Dialog
      title={offer.change.title}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant={isRisky ? "outline" : "primary"} disabled={!change} onClick={apply}>
            {isRisky ? "Apply anyway" : "Apply"}
          </Button>
        </>
      }
    >
      {change && <GateNotes gated={change} />}
      {offer.change.caution && (
        <Notice kind="warning">
          <Prose>{offer.change.caution}</Prose>
        </Notice>
      )}
      {children}
      {after ? (
        <Effects before={policy} after={after} onOpen={onClose} />
      ) : (
        <Pending problem={problem}>Checking what else it lets run…</Pending>
      )}
    </Dialog>
  );
}
