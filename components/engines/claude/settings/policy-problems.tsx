import Link from "next/link";
import type { ReactNode } from "react";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { showJsonOf } from "@/lib/store/rules-view";
import { FileNotices } from "./file-notices";
import { SettingsProblems } from "./settings-problems";

/** What is wrong with the open policy's files, each with its repair. */
export function PolicyProblems({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  return compiledFor(policy).files.map((file) =>
    file.path ? (
      <SettingsProblems key={file.path} file={file} />
    ) : (
      <FileNotices key={file.source} policy={policy} file={file}>
        <Link
          href="/rules/"
          prefetch={false}
          onNavigate={() => showJsonOf(file.source)}
          className="self-center px-1 text-[13px] underline underline-offset-2"
        >
          Edit the JSON
        </Link>
      </FileNotices>
    ),
  );
}
