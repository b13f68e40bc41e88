import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { takeCheckpoint } from "@/lib/store/checkpoints";
import { settle } from "@/lib/store/files/projects";
import type { OpenedProject } from "@/lib/store/files/state";
import { FILES_ID } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import { describeDraftFile } from "@/lib/workspace/draft";

export function Conflicts({ project }: { readonly project: OpenedProject }): ReactNode {
  if (project.conflicts.length === 0) return null;

  function takeTheirs(): void {
    void takeCheckpoint(FILES_ID + project.folder, project.draft, "Before giving way in a conflict");
    settle(project, "theirs");
  }

  return (
    <Notice
      kind="error"
      actions={
        <>
          <Button small onClick={takeTheirs}>
            Take the file&apos;s
          </Button>
          <Button small onClick={() => settle(project, "mine")}>
            Keep mine
          </Button>
        </>
      }
    >
      <strong>Your draft conflicts with a change on disk.</strong> Until you choose, you see the draft without
      that change, and nothing can be saved.
      <ul aria-label="Conflicts" className="mt-1 flex list-disc flex-col gap-0.5 pl-5">
        {project.conflicts.map(({ file, subject, mine, theirs }, index) => (
          <li key={index}>
            {subject === undefined ? "The file of" : <Code>{subject}</Code>}
            {subject !== undefined && " in"} {describeDraftFile(file)}: you {visible(mine)}, and the other
            edit {visible(theirs)}.
          </li>
        ))}
      </ul>
    </Notice>
  );
}
