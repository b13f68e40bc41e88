import { Check, Plus } from "lucide-react";
import { Suspense, useMemo, useState, type ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { CallLink } from "@/components/ui/call-link";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { onDemand } from "@/components/ui/on-demand";
import { Panel } from "@/components/ui/panel";
import type { LoadedPolicy } from "@/lib/engines/load";
import { otherSpellingsOf } from "@/lib/policy/spellings";
import { addTests, testOf } from "@/lib/policy/test-edits";
import { traceOf } from "@/lib/store/decide";
import { updatePolicy } from "@/lib/store/policy";
import { callOf, subjectOf, type Call } from "@/lib/trace/call";
import type { Decision } from "@/lib/trace/decision";
import type { Trace } from "@/lib/trace/trace";
import { Respelt } from "./respelt";

const SHOWN_AT_FIRST = 4;

/** Judging a dozen spellings of a longer line would hold up typing, and nobody respells a script. */
const LONGEST_RESPELT = 2000;

interface SpellingsProps {
  readonly policy: LoadedPolicy;
  readonly trace: Trace;
  /** What a spelling that is saved as a test expects. The spellings that get something else come first. */
  readonly expect: Decision;
  readonly onOpen?: () => void;
}

type Respell = typeof otherSpellingsOf;

function judgeSpellings(
  policy: LoadedPolicy,
  trace: Trace,
  respell: Respell,
): { label: string; call: Call; decision: Decision }[] {
  const line = subjectOf(trace.call);
  if (line.length > LONGEST_RESPELT) return [];
  return respell(line, trace.parts[trace.decidingPart ?? 0]?.range.start).flatMap(({ label, command }) => {
    const judged = traceOf(policy, callOf(trace.call.tool, command)).trace;
    return judged ? [{ label, call: judged.call, decision: judged.outcome.decision }] : [];
  });
}

function Spellings({
  policy,
  trace,
  expect,
  onOpen,
  respell,
}: SpellingsProps & { readonly respell: Respell }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const spellings = useMemo(
    () =>
      judgeSpellings(policy, trace, respell).sort(
        (one, other) => Number(one.decision === expect) - Number(other.decision === expect),
      ),
    [policy, trace, expect, respell],
  );
  if (spellings.length === 0) return null;
  return (
    <Panel
      flush
      title="Other spellings"
      actions={
        spellings.length > SHOWN_AT_FIRST && (
          <Button small variant="ghost" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${spellings.length}`}
          </Button>
        )
      }
    >
      <ul aria-label="Other spellings">
        {(showsAll ? spellings : spellings.slice(0, SHOWN_AT_FIRST)).map(({ label, call, decision }) => {
          const isTested = testOf(policy, call) !== undefined;
          return (
            <li key={label} className="flex items-center gap-2 border-t py-1.5 pr-2 pl-4 text-[13px]">
              <CallLink call={call} onOpen={onOpen} className="grow no-underline! hover:underline!">
                <span className="block text-xs font-medium first-letter:uppercase">{label} </span>
                <Respelt original={subjectOf(trace.call)} spelling={subjectOf(call)} />
              </CallLink>
              <DecisionBadge decision={decision} />
              <IconButton
                icon={isTested ? Check : Plus}
                label={isTested ? `${label}: has a test` : `${label}: add a test that expects ${expect}`}
                aria-disabled={isTested}
                onClick={() => isTested || updatePolicy((current) => addTests(current, [{ call, expect }]))}
              />
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}

const PowerShellSpellings = onDemand(async () => {
  const { powerShellSpellingsOf } = await import("@/lib/policy/powershell-spellings");
  return function Loaded(props: SpellingsProps): ReactNode {
    return <Spellings {...props} respell={powerShellSpellingsOf} />;
  };
});

export function SpellingsPanel(props: SpellingsProps): ReactNode {
  const { tool } = props.trace.call;
  if (tool === "PowerShell")
    return (
      <Suspense>
        <PowerShellSpellings {...props} />
      </Suspense>
    );
  return tool === "Bash" && <Spellings {...props} respell={otherSpellingsOf} />;
}
