import { useId, type ReactNode } from "react";
import { ShortList } from "@/components/analysis/short-list";
import { Button } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { FindingLink } from "@/components/ui/lookup-link";
import { Tag } from "@/components/ui/tag";
import type { Finding, FindingGroup } from "@/lib/analysis/findings/finding";
import type { Change } from "@/lib/policy/edit";
import { plainText } from "@/lib/trace/sentence";
import { ExampleLine } from "./example-line";
import { SeverityIcon } from "./severity-icon";

interface Fixable {
  /** Absent while the findings are behind the policy. */
  readonly onFix?: (change: Change) => void;
}

function FindingRow({
  finding,
  showsMessage,
  onFix,
}: Fixable & { readonly finding: Finding; readonly showsMessage: boolean }): ReactNode {
  const { rule, message, example, fix, otherFix } = finding;
  return (
    <div className="grid items-start gap-x-6 gap-y-2 px-4 py-2.5 md:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_11rem] md:pl-10">
      <div className="flex flex-col gap-1">
        {rule && (
          <div>
            <Code className="line-clamp-3 font-medium">{rule.text}</Code>
            <span className="text-muted block text-xs">
              {rule.list} · {rule.place}
            </span>
          </div>
        )}
        {showsMessage && (
          <p className="text-[13px]">
            <Prose>{message}</Prose>
          </p>
        )}
      </div>
      <div className="empty:max-md:hidden">{example && <ExampleLine example={example} />}</div>
      <div className="flex flex-wrap gap-2 empty:hidden md:justify-end">
        {[otherFix, fix].map(
          (change) =>
            change && (
              <Button key={change.title} small disabled={!onFix} onClick={() => onFix?.(change)}>
                {change.title}…
              </Button>
            ),
        )}
      </div>
    </div>
  );
}

/** The changes that mend a whole group at once. */
function groupChanges(findings: readonly Finding[]): Change[] {
  const shared = findings[0]?.groupFix;
  // Two rewrites of one file would undo each other.
  const fixes = findings.flatMap(({ fix }) =>
    fix && !fix.edits.some((edit) => edit.kind === "setting" && edit.replacesFile) ? fix : [],
  );
  const edits = fixes.flatMap((fix) => fix.edits);
  const verb = edits.every(({ kind }) => kind === "remove") ? "Remove" : "Fix";
  const all = { title: `${verb} these ${fixes.length.toLocaleString("en")}`, edits };
  return [...(shared ? [shared] : []), ...(fixes.length > 1 ? [all] : [])];
}

export function FindingGroupCard({ group, onFix }: Fixable & { readonly group: FindingGroup }): ReactNode {
  const { code, severity, heading, findings } = group;
  const headingId = useId();
  const [first] = findings;
  // What is true of every finding is said once.
  const shared =
    first?.rule &&
    findings.every(({ message }) => plainText(message) === plainText(first.message)) &&
    first.message;
  return (
    <section aria-labelledby={headingId} className="bg-surface overflow-clip rounded-xl border">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2 px-4 py-3">
        <div className="flex min-w-0 grow basis-72 gap-2">
          <SeverityIcon severity={severity} className="mt-0.5" />
          <div className="min-w-0">
            <div className="flex flex-wrap items-baseline gap-x-3">
              <h3 id={headingId} className="font-semibold">
                <Prose>{heading}</Prose>{" "}
                {findings.length > 1 && <Tag>{findings.length.toLocaleString("en")}</Tag>}
              </h3>
              <FindingLink code={code} />
            </div>
            {shared && (
              <p className="text-muted mt-0.5 text-[13px]">
                <Prose>{shared}</Prose>
              </p>
            )}
          </div>
        </div>
        <div className="flex flex-wrap gap-2 empty:hidden">
          {groupChanges(findings).map((change) => (
            <Button key={change.title} small disabled={!onFix} onClick={() => onFix?.(change)}>
              {change.title}…
            </Button>
          ))}
        </div>
      </div>
      <ShortList
        items={findings}
        first={severity === "info" ? 2 : 4}
        className="divide-y border-t"
        buttonClassName="mb-2 ml-2 md:ml-8"
      >
        {(finding) => <FindingRow finding={finding} showsMessage={!shared} onFix={onFix} />}
      </ShortList>
    </section>
  );
}
