import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { CallLink } from "@/components/ui/call-link";
import { Prose } from "@/components/ui/code";
import { Select } from "@/components/ui/fields";
import type { GuaranteeResult } from "@/lib/analysis/guarantees/audit";
import { explainResult, explainWayIn } from "@/lib/analysis/guarantees/explain";
import { isBuiltIn, type Guarantee } from "@/lib/policy/guarantee";
import { titleOf, withGuarantee, withoutGuarantee } from "@/lib/policy/guarantee-list";
import { updatePolicy } from "@/lib/store/policy";
import { count, plainText } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { LEVEL_OPTIONS } from "./guarantee-dialog";
import { StatusBadge } from "./status-badge";

interface GuaranteeRowProps {
  readonly guarantee: Guarantee;
  readonly isInPolicy: boolean;
  /** Absent while the search is behind the policy. */
  readonly result?: GuaranteeResult;
  /** A build or an interpreter runs unasked. */
  readonly runsCode: boolean;
  readonly onClose: () => void;
}

function Evidence({
  result,
  runsCode,
}: {
  readonly result: GuaranteeResult;
  readonly runsCode: boolean;
}): ReactNode {
  const [first, ...others] = result.examples;
  return (
    <>
      <p>
        {first && (
          <>
            <CallLink call={first.call} className="text-ink" />,{" "}
          </>
        )}
        <Prose>{explainResult(result)}</Prose>
        {!first && runsCode && " Code that runs unasked could still do it."}
      </p>
      {others.length > 0 && (
        <details>
          <summary className="w-fit">{count(others.length, "more example")}</summary>
          <ul className="mt-1 flex flex-col gap-1.5">
            {others.map((breach, index) => (
              <li key={index}>
                <CallLink call={breach.call} className="text-ink" />, <Prose>{explainWayIn(breach)}</Prose>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

export function GuaranteeRow({
  guarantee,
  isInPolicy,
  result,
  runsCode,
  onClose,
}: GuaranteeRowProps): ReactNode {
  const title = titleOf(guarantee);
  const name = visible(plainText(title));
  const isOwn = !isBuiltIn(guarantee.id);
  const remove = (): boolean =>
    updatePolicy((policy) => withoutGuarantee(policy, guarantee.id), {
      message: `The policy no longer has the guarantee “${name}”.`,
    });
  return (
    <li aria-label={name} className="flex flex-wrap items-start gap-x-3 gap-y-2 border-t px-4 py-2.5">
      <StatusBadge result={result} />
      <div className="min-w-0 grow basis-72">
        <h3 className="font-medium">
          <Prose>{title}</Prose>
        </h3>
        <div className="text-muted min-h-5 text-[13px] leading-5.5">
          {result && <Evidence result={result} runsCode={runsCode} />}
        </div>
      </div>
      <div className="flex items-center gap-1.5">
        {result && result.status !== "holds" && !result.isShellOnly && (
          <Button small aria-label={`Close it: ${name}`} onClick={onClose}>
            Close it…
          </Button>
        )}
        <Select
          small
          hideLabel
          label={`What the policy requires of: ${name}`}
          value={isInPolicy ? (guarantee.level ?? "never-unasked") : "none"}
          options={[...(isOwn ? [] : [{ value: "none", label: "Not required" } as const]), ...LEVEL_OPTIONS]}
          onChange={(level) =>
            level === "none"
              ? remove()
              : updatePolicy((policy) => withGuarantee(policy, { ...guarantee, level }))
          }
        />
        {isOwn && <IconButton icon={Trash2} label={`Delete the guarantee: ${name}`} onClick={remove} />}
      </div>
    </li>
  );
}
