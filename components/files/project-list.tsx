import { FolderGit2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { Tag } from "@/components/ui/tag";
import { Timestamp } from "@/components/ui/timestamp";
import { openProject } from "@/lib/store/files/projects";
import { openLatestPrompt } from "@/lib/store/files/start";
import { useFiles, useProject } from "@/lib/store/files/state";
import { count } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { differsFromFiles } from "@/lib/workspace/draft";
import { AgentFiles } from "./agent-files";
import { useAnswer } from "./use-answer";

/** Every folder in which Claude Code has been used, and those that are open already. */
export function ProjectList({ onOpened }: { readonly onOpened: () => void }): ReactNode {
  const { projects: opened } = useFiles();
  const openFolder = useProject()?.folder;
  const agentsFolder = openFolder ?? [...opened.keys()][0];
  const listed = useAnswer("projects", {});
  const [failure, setFailure] = useState<string>();
  const withHistory = new Map(listed?.value?.projects.map((project) => [project.folder, project]));
  const problem = failure ?? listed?.problem;

  async function open(folder: string): Promise<void> {
    await openProject(folder);
    if (folder !== openFolder) openLatestPrompt();
    onOpened();
  }

  return (
    <section className="flex flex-col gap-2">
      <h3 className="text-[13px] font-semibold">Your projects</h3>
      {problem && <Notice kind="error">{visible(problem)}</Notice>}
      <ul
        aria-label="Projects"
        aria-busy={!listed}
        className="max-h-80 divide-y overflow-y-auto rounded-lg border empty:hidden"
      >
        {[...new Set([...opened.keys(), ...withHistory.keys()])].map((folder) => {
          const [history, project] = [withHistory.get(folder), opened.get(folder)];
          return (
            <li key={folder}>
              <button
                type="button"
                aria-current={folder === openFolder}
                onClick={() => open(folder).catch(({ message }: Error) => setFailure(message))}
                className="hover:bg-sunken flex w-full items-center gap-2.5 px-3 py-2 text-left -outline-offset-2!"
              >
                <FolderGit2 aria-hidden className="text-muted size-4 shrink-0" />
                <span className="min-w-0 grow">
                  <Code>{folder}</Code>
                  <span className="text-muted block min-h-4 text-xs">
                    {history && `${count(history.sessions, "session")}, last `}
                    {history ? <Timestamp time={history.lastActive} /> : listed?.value && "No sessions yet"}
                  </span>
                </span>
                {project && differsFromFiles(project.draft, project.base) && <Tag>draft</Tag>}
                {folder === openFolder && <Tag>open</Tag>}
              </button>
            </li>
          );
        })}
      </ul>
      {agentsFolder !== undefined && <AgentFiles folder={agentsFolder} onOpened={onOpened} />}
      <h3 className="mt-2 text-[13px] font-semibold">In this browser</h3>
    </section>
  );
}
