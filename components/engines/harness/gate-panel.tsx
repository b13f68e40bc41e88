"use client";

import { Check, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { DECISION_ICONS } from "@/components/ui/decision-badge";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { REFUSALS, REFUSED_EXIT_CODE } from "@/lib/engines/harness/config";
import { builtInGuardian } from "@/lib/engines/harness/guardian/built-in";
import type { HarnessPolicy } from "@/lib/engines/harness/policy";
import type { Call } from "@/lib/trace/call";
import type { Decision } from "@/lib/trace/decision";
import type { Trace } from "@/lib/trace/trace";
import { CheckpointList } from "./checkpoint-list";
import { ModeStrip } from "./mode-strip";

const REVIEWERS = [
  { value: "person", label: "A person" },
  { value: "guardian", label: "The built-in guardian" },
] as const;
type Reviewer = (typeof REVIEWERS)[number]["value"];

function GateRow({ name, children }: { readonly name: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-4 gap-y-1 border-t px-4 py-3 sm:grid-cols-[6.5rem_minmax(0,1fr)] sm:items-baseline">
      <dt className="text-muted text-[13px] font-medium">{name}</dt>
      <dd className="flex min-w-0 flex-col gap-2">{children}</dd>
    </div>
  );
}

function GateResult({
  tone,
  children,
}: {
  readonly tone: Decision;
  readonly children: ReactNode;
}): ReactNode {
  const Icon = DECISION_ICONS[tone];
  return (
    <p data-tone={tone} className="text-tone font-semibold">
      <Icon aria-hidden className="mr-1.5 inline size-4 align-text-bottom" />
      {children}
    </p>
  );
}

interface ButtonsProps {
  readonly isApproved: boolean | undefined;
  readonly onAnswer: (isApproved: boolean) => void;
}

function AnswerButtons({ isApproved, onAnswer }: ButtonsProps): ReactNode {
  return [true, false].map((approves) => (
    <Button
      key={String(approves)}
      icon={approves ? Check : X}
      variant={isApproved === approves ? "primary" : "outline"}
      aria-pressed={isApproved === approves}
      onClick={() => onAnswer(approves)}
    >
      {approves ? "Approve" : "Refuse"}
    </Button>
  ));
}

/** What the gate would do with the verdict. Nothing here runs a command. */
export function GatePanel({
  policy: { harness, context },
  trace,
}: {
  readonly policy: HarnessPolicy;
  readonly trace: Trace;
}): ReactNode {
  const { call, outcome } = trace;
  const [chosen, setChosen] = useState<Reviewer>();
  const [answer, setAnswer] = useState<{ call: Call; isApproved: boolean }>();
  const reviewer = chosen ?? (harness.mode === "full-auto" ? "guardian" : "person");
  const asks = outcome.decision === "ask";
  const review = asks && reviewer === "guardian" ? builtInGuardian(call, context) : undefined;
  // An answer holds for the call that it was given to, and for no other.
  const answered = answer?.call === call ? answer.isApproved : undefined;
  const runs = asks ? (review?.isApproved ?? answered) : outcome.decision === "allow";

  return (
    <Panel flush title="What the gate does next">
      <dl>
        {asks && (
          <GateRow name="Asks">
            <div className="flex flex-wrap items-center gap-2">
              <Segmented label="Who answers" value={reviewer} options={REVIEWERS} onChange={setChosen} />
              {!review && (
                <div className="flex gap-2">
                  <AnswerButtons
                    isApproved={answered}
                    onAnswer={(isApproved) => setAnswer({ call, isApproved })}
                  />
                </div>
              )}
            </div>
            {review && (
              <p className="wrap-anywhere">
                <b className="font-semibold">The guardian {review.isApproved ? "approves" : "refuses"}.</b>{" "}
                <Prose>{[review.reason]}</Prose>
              </p>
            )}
            {review && harness.guardian.kind === "model" && (
              <p className="text-muted text-[13px]">
                This policy uses a model guardian, which runs in Node only and may answer differently.
              </p>
            )}
          </GateRow>
        )}
        {runs !== false && (
          <GateRow name="Checkpoint">
            <CheckpointList call={call} place={context} />
          </GateRow>
        )}
        <GateRow name="Result">
          <div aria-live="polite">
            {runs === undefined && <GateResult tone="ask">Waiting for an answer</GateResult>}
            {runs === true && (
              <GateResult tone="allow">
                Would run <span className="text-muted ml-1 font-normal">This page never runs anything.</span>
              </GateResult>
            )}
            {runs === false && (
              <GateResult tone="deny">
                Exit {REFUSED_EXIT_CODE}: <Code>{asks ? REFUSALS.denied : REFUSALS.blocked}</Code>
              </GateResult>
            )}
          </div>
        </GateRow>
        <GateRow name="In each mode">
          <ModeStrip call={call} />
        </GateRow>
      </dl>
    </Panel>
  );
}
