import { useMemo, type ReactNode } from "react";
import { FileReview } from "@/components/files/file-review";
import { useWriting } from "@/components/files/use-writing";
import { PolicyChanges } from "@/components/history/policy-changes";
import type { PlanInput } from "@/components/replay/worker";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { editsFor, type PlanItem } from "@/lib/analysis/plan";
import { isClaudePolicy } from "@/lib/engines/claude";
import { applyEdits } from "@/lib/engines/writers";
import type { Policy } from "@/lib/policy/policy";
import { fromHome } from "@/lib/shell/paths";
import { saveChanges } from "@/lib/store/files/saving";
import { useFiles } from "@/lib/store/files/state";
import { updatePolicy } from "@/lib/store/policy";
import { notify } from "@/lib/store/toast";
import { InputError } from "@/lib/trace/input-error";
import { count } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { planSave } from "@/lib/workspace/draft";
import { resetTicks } from "./plan-state";

type Pair = readonly [before: Policy, after: Policy];

interface ReviewProps {
  readonly pairs: readonly Pair[];
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** `action` is the button that puts the plan in. */
function ReviewDialog({
  action,
  onClose,
  children,
}: Omit<ReviewProps, "pairs"> & { readonly action: ReactNode }): ReactNode {
  return (
    <Dialog
      wide
      title="Review the plan"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          {action}
        </>
      }
    >
      {children}
    </Dialog>
  );
}

function ApplyToPolicy({ pairs, onClose, children }: ReviewProps): ReactNode {
  const [[before, after]] = pairs as [Pair];
  function apply(): void {
    const isApplied = updatePolicy(
      (current) => {
        if (current !== before) throw new InputError("The policy changed meanwhile, so nothing was applied.");
        return after;
      },
      { checkpoint: "Before the plan", message: "The plan is now in this policy. Export gives the files." },
    );
    if (isApplied) resetTicks();
    onClose();
  }
  return (
    <ReviewDialog
      onClose={onClose}
      action={
        <Button variant="primary" onClick={apply}>
          Apply
        </Button>
      }
    >
      {children}
      <PolicyChanges before={before} after={after} onOpen={onClose} />
    </ReviewDialog>
  );
}

function SaveToProjects({ pairs, onClose, children }: ReviewProps): ReactNode {
  const { isWriting, failure, run } = useWriting();
  const projects = useMemo(
    () =>
      pairs.flatMap(([before, after]) => {
        const files = useFiles.getState().projects.get(before.context.cwd)?.look.files;
        if (!files || !isClaudePolicy(before) || !isClaudePolicy(after)) return [];
        const changes = planSave(before, after).changes.filter(({ file }) => file !== "kept");
        return changes.length > 0
          ? { files: { ...files, policy: before }, folder: before.context.cwd, changes }
          : [];
      }),
    [pairs],
  );
  // Projects share the user file, and worktrees the local one.
  const byPath = new Map(
    projects.flatMap(({ files, folder, changes }) =>
      changes.map((change) => [files.paths[change.file], { ...change, folder }] as const),
    ),
  );

  async function save(): Promise<void> {
    const id = await saveChanges([...byPath.values()]);
    resetTicks();
    onClose();
    notify(`Saved ${count(byPath.size, "file")}. To take all of it back, run whyask undo ${id}.`);
  }

  return (
    <ReviewDialog
      onClose={onClose}
      action={
        <Button variant="primary" disabled={isWriting || byPath.size === 0} onClick={() => run(save)}>
          Save {count(byPath.size, "file")}
        </Button>
      }
    >
      {failure && <Notice kind="error">{visible(failure)}</Notice>}
      {children}
      {projects.map(({ files, folder, changes }) => (
        <section key={folder} aria-label={folder} className="flex flex-col gap-2 border-t pt-3">
          <h3 className="font-semibold">
            <Code>{fromHome(folder, files.policy.context)}</Code>
          </h3>
          <FileReview files={files} changes={changes} onOpen={onClose} />
        </section>
      ))}
    </ReviewDialog>
  );
}

interface PlanReviewProps extends Omit<ReviewProps, "pairs"> {
  readonly input: PlanInput;
  readonly items: readonly PlanItem[];
}

/** All that the ticked items change, before they do. */
export function PlanReview({ input: { targets, isByProject }, items, ...rest }: PlanReviewProps): ReactNode {
  const pairs = useMemo(
    () => targets.map((target): Pair => [target.policy, applyEdits(target.policy, editsFor(target, items))]),
    [targets, items],
  );
  return isByProject ? <SaveToProjects pairs={pairs} {...rest} /> : <ApplyToPolicy pairs={pairs} {...rest} />;
}
