import Link from "next/link";
import type { ReactNode } from "react";
import { updateClaudePolicy } from "@/components/engines/claude/state";
import { onDemand } from "@/components/ui/on-demand";
import { setSettingsText } from "@/lib/engines/claude/editing/settings-edits";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { showJsonOf } from "@/lib/store/rules-view";

const SettingsProblems = onDemand(async () => (await import("./settings-problems")).SettingsProblems);

/** What is wrong with the open policy's files, each with its repair. */
export function PolicyProblems({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  return compiledFor(policy)
    .files.filter(({ problems }) => problems.length > 0)
    .map((file) => (
      <SettingsProblems
        key={file.source}
        text={policy.settings[file.source] ?? ""}
        file={file}
        onRepair={(repaired) =>
          updateClaudePolicy(
            (current) => setSettingsText(current, file.source, repaired),
            `Before repairing the ${file.source} settings`,
          )
        }
      >
        <Link
          href="/rules/"
          prefetch={false}
          onNavigate={() => showJsonOf(file.source)}
          className="self-center px-1 text-[13px] underline underline-offset-2"
        >
          Edit the JSON
        </Link>
      </SettingsProblems>
    ));
}
