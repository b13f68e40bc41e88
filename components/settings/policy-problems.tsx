import Link from "next/link";
import type { ReactNode } from "react";
import { setSettingsText } from "@/lib/policy/edits";
import { compiledFor } from "@/lib/policy/judge";
import type { ClaudePolicy } from "@/lib/policy/policy";
import { updateClaudePolicy } from "@/lib/store/policy";
import { showJsonOf } from "@/lib/store/rules-view";
import { SettingsProblems } from "./settings-problems";

/** What is wrong with the open policy's files, each with its repair. */
export function PolicyProblems({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  return compiledFor(policy).files.map((file) => (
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
