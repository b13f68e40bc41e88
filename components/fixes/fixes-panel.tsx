"use client";

import { dequal } from "dequal/lite";
import { useCallback, useState, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { Button } from "@/components/ui/button";
import { CallLink } from "@/components/ui/call-link";
import { Prose } from "@/components/ui/code";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import type { Fixes } from "@/lib/analysis/fixes/fixes";
import { GOALS, type Goal } from "@/lib/analysis/fixes/proposal";
import type { Policy } from "@/lib/policy/policy";
import { usePlayground } from "@/lib/store/playground";
import { useOpenPolicy } from "@/lib/store/policy";
import { bashCall, type Call } from "@/lib/trace/call";
import type { Trace } from "@/lib/trace/trace";
import { FixCard } from "./fix-card";
import { ReviewDialog, type Offer } from "./review-dialog";

const LABELS: Record<Goal, string> = { allow: "Make this run", ask: "Make this ask", deny: "Block this" };

/** The fixes, with the question that they answer. */
interface Answered extends Fixes {
  readonly call: Call;
  readonly goal: Goal;
}

function useFixes(policy: Policy, call: Call, goal: Goal): ReturnType<typeof useAnalysis<Answered>> {
  // A save to the real files installs no hook.
  const rulesOnly = useOpenPolicy((state) => state.origin === "files");
  return useAnalysis<Answered>(
    useCallback(
      async (analyst) => ({ ...(await analyst.fixes(policy, call, goal, { rulesOnly })), call, goal }),
      [policy, call, goal, rulesOnly],
    ),
  );
}

interface FixListProps {
  readonly answer: Answered;
  readonly isStale: boolean;
  readonly onReview: (change: Offer["change"]) => void;
}

function FixList({
  answer: { fixes, whyNone, unsafe, spelling, call, goal },
  isStale,
  onReview,
}: FixListProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <div aria-busy={isStale} className="flex flex-col divide-y *:py-3 *:first:pt-0 *:last:pb-0">
      {whyNone && (
        <p>
          <Prose>{whyNone}</Prose>
        </p>
      )}
      {fixes.slice(0, showsAll ? undefined : 1).map((fix, index) => (
        <FixCard key={index} {...{ fix, call, goal }}>
          <Button
            small
            variant={index === 0 ? "primary" : "outline"}
            disabled={isStale}
            onClick={() => onReview(fix)}
          >
            Review change
          </Button>
          {index === 0 && fixes.length > 1 && (
            <Button small aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              Other fixes ({fixes.length - 1})
            </Button>
          )}
        </FixCard>
      ))}
      {unsafe && (
        <FixCard fix={unsafe} {...{ call, goal }}>
          <Button small disabled={isStale} onClick={() => onReview(unsafe)}>
            Review the unsafe change
          </Button>
        </FixCard>
      )}
      {spelling && (
        <div className="flex flex-col gap-1 text-[13px]">
          <p>
            Written {spelling.how}, it{" "}
            {spelling.needsRule ? "needs only an ordinary allow rule" : "would pass"}:
          </p>
          <CallLink call={bashCall(spelling.command)} />
        </div>
      )}
    </div>
  );
}

/** The smallest changes that give the traced call another decision. */
export function FixesPanel({ policy, trace }: { readonly policy: Policy; readonly trace: Trace }): ReactNode {
  // The choice outlives the call, because the panel follows the command only at a pause and a quick click must hold.
  const [picked, setPicked] = useState<Goal>();
  const [offer, setOffer] = useState<Offer>();
  const { call } = trace;
  const goals = GOALS.filter((one) => one !== trace.outcome.decision);
  const goal = goals.find((one) => one === picked) ?? goals[0] ?? "allow";
  const { result, problem, isStale } = useFixes(policy, call, goal);
  const isTypedOver = usePlayground((state) => !dequal(state.call, call));
  return (
    <Panel title="Change the verdict">
      <div className="flex flex-col gap-3">
        <Segmented
          label="What should happen"
          value={goal}
          options={goals.map((value) => ({ value, label: LABELS[value] }))}
          onChange={setPicked}
        />
        {result?.goal === goal ? (
          <FixList
            answer={result}
            isStale={isStale || isTypedOver}
            onReview={(change) => setOffer({ policy, change })}
          />
        ) : (
          <Pending problem={problem}>Trying changes…</Pending>
        )}
      </div>
      {offer && <ReviewDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </Panel>
  );
}
