import type { ReactNode } from "react";
import { updateClaudePolicy } from "@/components/engines/claude/state";
import { setSettingsText } from "@/lib/engines/claude/editing/settings-text";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import type { SettingsFile } from "@/lib/engines/claude/settings/settings";
import { setBrokenOnDisk } from "@/lib/store/broken-files";
import { useOpenPolicy } from "@/lib/store/policy";
import { BrokenOnDisk } from "./broken-on-disk";
import { SettingsProblems } from "./settings-problems";

interface FileNoticesProps {
  readonly policy: ClaudePolicy;
  readonly file: SettingsFile;
  /** Further ways to deal with a problem. */
  readonly children?: ReactNode;
}

/** What is wrong with one of the open policy's files, here or on disk. */
export function FileNotices({ policy, file, children }: FileNoticesProps): ReactNode {
  const { source } = file;
  // Of a broken real file the page has only the rules, so it has to be mended where it lies.
  const isRealFile = useOpenPolicy(({ origin }) => origin === "files");

  function repair(repaired: string): void {
    const isRepaired = updateClaudePolicy((current) => setSettingsText(current, source, repaired), {
      checkpoint: `Before repairing the ${source} settings`,
      message: `Repaired whyask's copy of the ${source} settings.`,
    });
    if (isRepaired) void setBrokenOnDisk(source, true);
  }

  return (
    <>
      <SettingsProblems
        text={policy.settings[source] ?? ""}
        file={file}
        onRepair={isRealFile ? undefined : repair}
      >
        {children}
      </SettingsProblems>
      <BrokenOnDisk file={file} />
    </>
  );
}
