import { FolderOpen, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { FileButton } from "@/components/ui/file-button";
import { Panel } from "@/components/ui/panel";
import { headlineOfRows } from "@/lib/analysis/guarantees/table";
import { isClaudePolicy } from "@/lib/engines/claude";
import { usePolicy } from "@/lib/store/policy";
import { notify } from "@/lib/store/toast";
import { otherAgentOf, SHELL_ONLY } from "@/lib/workspace/audit-rows";
import { pickedFolders } from "./read-folders";
import { RepositoriesTable } from "./repositories-table";
import { showFolders, useRepositories } from "./state";
import { useRows } from "./use-rows";

async function addPicked(files: readonly File[]): Promise<void> {
  const folders = await pickedFolders(files);
  if (folders.length === 0) notify("That folder holds no repository, and no .claude/settings.json.");
  showFolders(folders);
}

/** Many repositories against the guarantees, as `whyask audit PATH…` prints them. */
export function RepositoriesPanel(): ReactNode {
  const policy = usePolicy();
  const managed = isClaudePolicy(policy) ? policy.settings.managed : undefined;
  const hasFolders = useRepositories(({ folders }) => folders.length > 0);
  const { rows, waiting, isLoading } = useRows(managed);
  // A headline about some of the rows would read as one about all.
  const title =
    isLoading || waiting > 0 ? (
      `Checking the repositories… ${isLoading ? "" : `${rows.length} of ${rows.length + waiting}`}`
    ) : rows.length > 0 ? (
      <Prose>{headlineOfRows(rows)}</Prose>
    ) : (
      "Check many repositories at once"
    );
  return (
    <Panel
      flush
      title={
        <span aria-live="polite" className="text-base">
          {title}
        </span>
      }
      actions={
        <>
          {hasFolders && (
            <Button small variant="ghost" onClick={() => useRepositories.setState({ folders: [] })}>
              Forget the folders
            </Button>
          )}
          <FileButton small icon={FolderOpen} pick="folder" onFiles={addPicked}>
            Add a folder
          </FileButton>
          <IconButton
            icon={X}
            label="Hide the repositories"
            onClick={() => useRepositories.setState({ isOpen: false })}
          />
        </>
      }
    >
      <p className="text-muted -mt-1 px-4 pb-2.5 text-[13px]">
        {rows.length + waiting > 0
          ? "The worst come first, and each cell opens its trace. "
          : "Drop repositories, or a folder of them, anywhere on this page. Only their settings are read, and they stay in this tab. "}
        {hasFolders &&
          `A dropped folder is judged by its own files${managed === undefined ? " alone" : " and the open policy's managed settings"}.`}
      </p>
      {rows.length > 0 && (
        <>
          <RepositoriesTable rows={rows} />
          <p className="text-muted border-t px-4 py-2.5 text-[13px] leading-5.5">
            “Asks” and “denied” mean that no command was found to get through. A build or a script that runs
            unasked could still do it. {rows.some(otherAgentOf) && SHELL_ONLY}
            <br />
            For one managed file that closes a guarantee everywhere, run{" "}
            <Code>whyask audit FOLDER --guarantee force-push --propose</Code>.
          </p>
        </>
      )}
    </Panel>
  );
}
