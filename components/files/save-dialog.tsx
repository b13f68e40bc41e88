import { useCallback, useMemo, useState, type ReactNode } from "react";
import { useAnalysis } from "@/components/analysis/use-analysis";
import { TestOutcome } from "@/components/fixes/test-outcome";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import type { TestEffect } from "@/lib/analysis/fixes/fixes";
import { fromHome } from "@/lib/shell/paths";
import { closeDialog } from "@/lib/store/dialog";
import { discardDraft, saveChanges } from "@/lib/store/files/saving";
import { useProject, type OpenedProject } from "@/lib/store/files/state";
import { notify } from "@/lib/store/toast";
import { count } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { planSave, withChanges, type FileChange } from "@/lib/workspace/draft";
import { KEPT_FILE } from "@/lib/workspace/kept";
import { Conflicts } from "./conflicts";
import { FileReview } from "./file-review";
import { useWriting } from "./use-writing";

function BrokenTests({
  project,
  changes,
}: {
  readonly project: OpenedProject;
  readonly changes: readonly FileChange[];
}): ReactNode {
  const { base, draft } = project;
  const { result, isStale } = useAnalysis<TestEffect>(
    useCallback(
      (analyst) => analyst.testEffect({ ...base, tests: draft.tests }, withChanges(base, changes)),
      [base, draft.tests, changes],
    ),
  );
  return result && !isStale && result.total > 0 && <TestOutcome tests={result} onOpen={closeDialog} />;
}

function Review({ project }: { readonly project: OpenedProject }): ReactNode {
  const { folder, base, draft, conflicts, look } = project;
  const { keeps, keptProblem, paths } = look.files;
  const [wantsKept, setWantsKept] = useState(keeps);
  const { isWriting, failure, run } = useWriting();
  const plan = useMemo(() => planSave(base, draft), [base, draft]);
  const changes = useMemo(
    () => plan.changes.filter(({ file }) => file !== "kept" || (wantsKept && !keptProblem)),
    [plan, wantsKept, keptProblem],
  );
  const isReady = conflicts.length === 0 && changes.length > 0;

  async function save(): Promise<void> {
    const id = await saveChanges(changes.map((change) => ({ ...change, folder })));
    const rest =
      plan.leftOut.length > 0 || changes.length < plan.changes.length ? " The rest is still a draft." : "";
    closeDialog();
    notify(
      `Saved ${changes.map(({ file }) => fromHome(paths[file] ?? file, base.context)).join(" and ")}.${rest} History, or whyask undo ${id}, takes it back.`,
    );
  }

  function discard(): void {
    closeDialog();
    discardDraft(project);
  }

  return (
    <Dialog
      wide
      title="Review and save"
      onClose={closeDialog}
      footer={
        <>
          <Button variant="ghost" className="mr-auto" disabled={isWriting} onClick={discard}>
            Discard the draft
          </Button>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button variant="primary" disabled={!isReady || isWriting} onClick={() => run(save)}>
            {isReady ? `Save ${count(changes.length, "file")}` : "Save"}
          </Button>
        </>
      }
    >
      {failure && <Notice kind="error">{visible(failure)}</Notice>}
      <Conflicts project={project} />
      {plan.leftOut.map((why) => (
        <Notice key={why} kind="warning">
          <strong>Not saved.</strong> {visible(why)}
        </Notice>
      ))}
      {plan.changes.length + plan.leftOut.length + conflicts.length === 0 && (
        <p className="text-muted">Your files already hold all that is in the draft.</p>
      )}
      {plan.changes.some(({ file }) => file === "kept") &&
        (keptProblem ? (
          <Notice kind="warning">
            <strong>Tests, families and guarantees are not saved.</strong> {visible(keptProblem)}
          </Notice>
        ) : (
          <Checkbox
            label={
              <>
                Keep the tests, families and guarantees in <Code>{KEPT_FILE}</Code>
              </>
            }
            hint="Otherwise they last only as long as this tab."
            checked={wantsKept}
            onChange={setWantsKept}
          />
        ))}
      {isReady && (
        <>
          <BrokenTests project={project} changes={changes} />
          <FileReview files={look.files} changes={changes} onOpen={closeDialog} />
        </>
      )}
    </Dialog>
  );
}

export function SaveDialog(): ReactNode {
  const project = useProject();
  return project && <Review project={project} />;
}
