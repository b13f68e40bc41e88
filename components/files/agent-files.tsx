import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { addPolicy } from "@/lib/store/own-policies";
import { notify } from "@/lib/store/toast";
import { visible } from "@/lib/trace/visible";
import type { Policy } from "@/lib/policy/policy";
import { useAnswer } from "./use-answer";

interface AgentFilesProps {
  readonly folder: string;
  readonly onOpened: () => void;
}

/** The files of the other agents that apply in this project. */
export function AgentFiles({ folder, onOpened }: AgentFilesProps): ReactNode {
  const files = useAnswer("agentFiles", { folder })?.value?.files ?? [];

  async function open(policy: Policy): Promise<void> {
    const name = await addPolicy(policy);
    onOpened();
    notify(`Opened a copy of the permissions in “${name}”. Edits are not saved to that file.`);
  }

  return (
    files.length > 0 && (
      <>
        <h3 className="mt-2 text-[13px] font-semibold">Other agents&apos; files</h3>
        <p className="text-muted text-[13px]">
          These are read-only here. A copy has just the permissions, and does not follow the file.
        </p>
        <ul aria-label="Other agents' files" className="divide-y rounded-lg border">
          {files.map(({ agent, path, policy, problem }) => (
            <li key={path} className="flex items-center gap-2.5 px-3 py-2">
              <span className="min-w-0 grow">
                <Code>{path}</Code>
                <span className="text-muted block text-xs">{visible(problem ?? agent)}</span>
              </span>
              {policy && (
                <Button small aria-label={`Open a copy of ${visible(path)}`} onClick={() => open(policy)}>
                  Open a copy
                </Button>
              )}
            </li>
          ))}
        </ul>
      </>
    )
  );
}
