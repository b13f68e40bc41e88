import { ArrowRight } from "lucide-react";
import { useCallback, useState, type ReactNode } from "react";
import { JobQueue } from "@/components/analysis/analyst";
import { Pending } from "@/components/analysis/pending";
import { ShortList } from "@/components/analysis/short-list";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { StatusBadge } from "@/components/guarantees/status-badge";
import { Code, Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Checkbox, Select } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import {
  explainChange,
  explainLoss,
  lossSections,
  translationHeadline,
} from "@/lib/analysis/translation/explain";
import type { Translation } from "@/lib/analysis/translation/translate";
import { describeEngine, engineNamed } from "@/lib/engines/registry";
import { RULE_FILE_ENGINES } from "@/lib/engines/rule-files";
import { usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import { ExportedText } from "./exported-text";

const TARGETS = RULE_FILE_ENGINES.map((engine) => ({ value: engine.id, label: describeEngine(engine) }));
const LIST = { first: 3, className: "flex flex-col gap-2", buttonClassName: "mt-2" };

/** A worker of its own, so that a report never holds up the playground or a fix. */
const queue = new JobQueue();

function Section({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h3 className="mb-2 text-[13px] font-semibold">{title}</h3>
      {children}
    </section>
  );
}

function Becomes(): ReactNode {
  return <ArrowRight role="img" aria-label="becomes" className="text-muted size-3.5 shrink-0" />;
}

function Report({
  translation,
  target,
}: {
  readonly translation: Translation;
  readonly target: string;
}): ReactNode {
  const { guarantees, changes, notes, path, text } = translation;
  return (
    <>
      <p role="status" className="text-[15px] font-semibold">
        {translationHeadline(translation, engineNamed(target).name)}
      </p>
      {lossSections(translation).map(({ title, losses }) => (
        <Section key={title} title={title}>
          <ShortList items={losses} {...LIST}>
            {(loss) => (
              <div>
                <p className="flex flex-wrap items-center gap-1.5">
                  <DecisionBadge decision={loss.before} /> <Becomes /> <DecisionBadge decision={loss.after} />
                  <Code>{loss.example}</Code>
                </p>
                <p className="text-muted mt-0.5 text-[13px] wrap-anywhere">
                  <Prose>{explainLoss(loss)}</Prose>
                </p>
              </div>
            )}
          </ShortList>
        </Section>
      ))}
      <Section title="Guarantees, before and after (after: shell commands only)">
        <ul className="flex flex-col gap-1.5">
          {guarantees.map(({ before, after }) => (
            <li key={before.guarantee.id} className="flex flex-wrap items-center gap-1.5">
              <StatusBadge result={before} /> <Becomes /> <StatusBadge result={after} />
              <span className="max-sm:order-first max-sm:basis-full">
                <Prose>{before.title}</Prose>
              </span>
            </li>
          ))}
        </ul>
      </Section>
      {changes.length > 0 && (
        <Section title="Rules that changed">
          <ShortList items={changes} {...LIST}>
            {(change) => <Prose>{explainChange(change)}</Prose>}
          </ShortList>
        </Section>
      )}
      {notes.length > 0 && <Notice>{visible(notes.join(" "))}</Notice>}
      <p className="text-muted">
        This belongs in <Code className="text-ink">{path}</Code>. If you have that file already,{" "}
        <Code>{`whyask export --to ${target} --write`}</Code> keeps the rest of it.
      </p>
      <ExportedText label="Translated file" fileName={path.split("/").at(-1) ?? path} text={text} />
    </>
  );
}

/** The open policy as another agent's file, after what is lost on the way. */
export function TranslationExport(): ReactNode {
  const policy = usePolicy();
  const [target, setTarget] = useState(TARGETS[0]?.value ?? "");
  const [mayLeaveSandbox, setMayLeaveSandbox] = useState(false);
  const { result, problem, isStale } = useAnalysis<Translation & { readonly target: string }>(
    useCallback(
      async (analyst) => ({ ...(await analyst.translate(policy, target, { mayLeaveSandbox })), target }),
      [policy, target, mayLeaveSandbox],
    ),
    queue,
  );
  return (
    <>
      <Select label="Agent" value={target} options={TARGETS} onChange={setTarget} />
      {result?.liftsSandbox && result.target === target && (
        <Checkbox
          label="Let allowed commands run outside the sandbox"
          hint="An allow rule there also lifts the sandbox. Without this, only allows that just read are kept."
          checked={mayLeaveSandbox}
          onChange={setMayLeaveSandbox}
        />
      )}
      {result && !isStale ? (
        <Report translation={result} target={target} />
      ) : (
        <Pending problem={isStale ? undefined : problem}>Looking for what would be lost…</Pending>
      )}
    </>
  );
}
