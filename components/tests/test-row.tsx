import clsx from "clsx";
import { Check, Pencil, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { CallLink } from "@/components/ui/call-link";
import { Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import type { TestResult } from "@/lib/policy/run-tests";
import { removeTests } from "@/lib/policy/test-edits";
import { updatePolicy } from "@/lib/store/policy";
import { describeCall } from "@/lib/trace/call";
import { explainTrace } from "@/lib/trace/explain";
import { visible } from "@/lib/trace/visible";

interface TestRowProps {
  readonly result: TestResult;
  readonly index: number;
  readonly onEdit: () => void;
}

export function TestRow({ result: { test, passed, trace, error }, index, onEdit }: TestRowProps): ReactNode {
  const Icon = passed ? Check : X;
  const name = visible(describeCall(test.call).slice(0, 80));

  function remove(): void {
    updatePolicy((policy) => removeTests(policy, [index]), { message: `Deleted the test of ${name}.` });
  }

  return (
    <li
      data-tone={passed ? "allow" : "deny"}
      className={clsx(
        "grid grid-cols-[3.25rem_minmax(0,1fr)_auto] items-start gap-x-2 border-t py-1.5 pr-2 pl-4 md:grid-cols-[3.25rem_minmax(0,1fr)_auto_auto]",
        !passed && "shadow-[inset_3px_0_var(--tone-line)]",
      )}
    >
      <span className="text-tone flex h-7 items-center gap-1 text-xs font-semibold">
        <Icon aria-hidden className="size-3.5" strokeWidth={3} />
        {passed ? "pass" : "fail"}{" "}
      </span>
      <div className="py-1">
        <CallLink call={test.call} className="line-clamp-4 min-h-6" />
        {test.note && <p className="text-muted text-[13px] wrap-anywhere">{visible(test.note)}</p>}
      </div>
      <p className="text-muted flex min-h-7 flex-wrap items-center gap-1.5 text-xs max-md:order-last max-md:col-span-2 max-md:col-start-2">
        expects <DecisionBadge decision={test.expect} />
        {!passed && trace && (
          <>
            {" "}
            but gets <DecisionBadge decision={trace.outcome.decision} />
          </>
        )}
      </p>
      <div className="flex">
        <IconButton icon={Pencil} label={`Edit the test of ${name}`} onClick={onEdit} />
        <IconButton icon={Trash2} label={`Delete the test of ${name}`} onClick={remove} />
      </div>
      {!passed && (
        <p className="order-last col-start-2 -col-end-1 py-1 text-[13px] leading-5.5">
          {trace ? <Prose>{explainTrace(trace)}</Prose> : visible(error ?? "")}
        </p>
      )}
    </li>
  );
}
