import { Plus } from "lucide-react";
import Link from "next/link";
import { useCallback, useState, type ReactNode } from "react";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { Button } from "@/components/ui/button";
import { Prose } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import type { Audit } from "@/lib/analysis/guarantees/audit";
import { explainBeyond, headlineOf } from "@/lib/analysis/guarantees/explain";
import { guaranteesOf } from "@/lib/policy/guarantee-list";
import { usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import { CloseDialog, type Closing } from "./close-dialog";
import { GuaranteeDialog } from "./guarantee-dialog";
import { GuaranteeRow } from "./guarantee-row";

/** What can happen without a prompt, effect by effect. */
export function GuaranteesPanel(): ReactNode {
  const policy = usePolicy();
  const answer = useAnalysis<Audit>(useCallback((analyst) => analyst.audit(policy), [policy]));
  // What held a moment ago may not hold now, so an old answer is never shown.
  const { result: audit, problem } = answer.isStale ? {} : answer;
  const [closing, setClosing] = useState<Closing>();
  const [isAdding, setIsAdding] = useState(false);
  return (
    <Panel
      flush
      title={
        <span aria-live="polite" className="text-base">
          {audit ? (
            <Prose>{headlineOf(audit)}</Prose>
          ) : problem ? (
            "The guarantees were not checked"
          ) : (
            "Checking the guarantees…"
          )}
        </span>
      }
      actions={
        <Button small variant="ghost" icon={Plus} onClick={() => setIsAdding(true)}>
          Add your own
        </Button>
      }
    >
      <div className="text-muted -mt-1 px-4 pb-2.5 text-[13px]">
        {problem ? (
          <Notice kind="error">{visible(problem)}</Notice>
        ) : (
          `Each guarantee is tried in whyask's stock of spellings, and in those that your own rules lead to${audit ? `, in ${audit.mode} mode` : ""}.`
        )}
      </div>
      <ul aria-label="Guarantees" aria-busy={answer.isStale}>
        {guaranteesOf(policy).map((guarantee) => (
          <GuaranteeRow
            key={guarantee.id}
            guarantee={guarantee}
            isInPolicy={policy.guarantees?.includes(guarantee) ?? false}
            result={audit?.results.find((result) => result.guarantee.id === guarantee.id)}
            runsCode={Boolean(audit?.beyond.length)}
            onClose={() => setClosing({ policy, guarantee })}
          />
        ))}
      </ul>
      {audit && (
        <p className="text-muted border-t px-4 py-2.5 text-[13px] leading-5.5">
          <span className="text-ink font-semibold">Beyond rules:</span> <Prose>{explainBeyond(audit)}</Prose>{" "}
          <Link
            href="/docs/concepts/guarantees/#what-is-tried"
            prefetch={false}
            className="underline underline-offset-2"
          >
            What else the search leaves out
          </Link>
        </p>
      )}
      {closing && <CloseDialog {...closing} onClose={() => setClosing(undefined)} />}
      {isAdding && <GuaranteeDialog onClose={() => setIsAdding(false)} />}
    </Panel>
  );
}
