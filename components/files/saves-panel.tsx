import { Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Pending } from "@/components/analysis/pending";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Timestamp } from "@/components/ui/timestamp";
import { fromHome } from "@/lib/shell/paths";
import { undoSave } from "@/lib/store/files/saving";
import { useProject, type OpenedProject } from "@/lib/store/files/state";
import { notify } from "@/lib/store/toast";
import { visible } from "@/lib/trace/visible";
import { FileReview } from "./file-review";
import { useAnswer } from "./use-answer";
import { useWriting } from "./use-writing";

interface UndoDialogProps {
  readonly project: OpenedProject;
  readonly id: number;
  readonly onClose: () => void;
}

function UndoDialog({ project: { folder, look }, id, onClose }: UndoDialogProps): ReactNode {
  const reversal = useAnswer("reversal", { folder, id }, look.version);
  const { changes = [], otherPaths = [] } = reversal?.value ?? {};
  const { isWriting, failure, run } = useWriting();

  async function undo(): Promise<void> {
    await undoSave({ folder, id, changes });
    onClose();
    notify(`Save ${id} was taken back${otherPaths.length > 0 ? " in this project's files" : ""}.`);
  }

  return (
    <Dialog
      wide
      title={`Take back save ${id}`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" disabled={changes.length === 0 || isWriting} onClick={() => run(undo)}>
            Take it back
          </Button>
        </>
      }
    >
      {!reversal && <Pending>Reading the checkpoint…</Pending>}
      {(failure ?? reversal?.problem) && (
        <Notice kind="error">{visible(failure ?? reversal?.problem ?? "")}</Notice>
      )}
      {reversal?.value && (
        <p className="text-muted">
          {changes.length === 0
            ? "These files no longer hold anything of that save."
            : "This changes the real files. Whatever was edited in them since stays."}
        </p>
      )}
      {otherPaths.length > 0 && (
        <Notice kind="warning">
          That save changed other projects too, and this leaves them as they are:{" "}
          {visible(otherPaths.join(", "))}. For all of it, run <Code>{`whyask undo ${id}`}</Code>.
        </Notice>
      )}
      <FileReview files={look.files} changes={changes} onOpen={onClose} />
    </Dialog>
  );
}

function Saves({ project }: { readonly project: OpenedProject }): ReactNode {
  const listed = useAnswer("saves", { folder: project.folder }, project.look.version);
  const [undoing, setUndoing] = useState<number>();
  return (
    <Panel flush title="Saves to your files">
      {listed?.problem && <p className="px-4 pb-4">{visible(listed.problem)}</p>}
      {listed?.value?.saves.length === 0 && (
        <p className="text-muted px-4 pb-4">
          None yet. Each save takes a checkpoint first, and can be taken back here.
        </p>
      )}
      <ol aria-label="Saves" className="max-h-80 overflow-y-auto">
        {listed?.value?.saves.map(({ id, time, label, paths }) => (
          <li key={id} className="flex items-center gap-3 border-t px-4 py-2.5">
            <div className="min-w-0 grow">
              <span className="font-medium">Save {id}</span>{" "}
              <span className="text-muted text-xs">
                <Timestamp time={time} /> · {visible(label)}
              </span>
              {paths.map((path) => (
                <Code key={path} className="text-muted block text-xs">
                  {fromHome(path, project.base.context)}
                </Code>
              ))}
            </div>
            <Button small icon={Undo2} aria-label={`Undo save ${id}`} onClick={() => setUndoing(id)}>
              Undo
            </Button>
          </li>
        ))}
      </ol>
      {undoing !== undefined && (
        <UndoDialog project={project} id={undoing} onClose={() => setUndoing(undefined)} />
      )}
    </Panel>
  );
}

export function SavesPanel(): ReactNode {
  const project = useProject();
  return project && <Saves project={project} />;
}
