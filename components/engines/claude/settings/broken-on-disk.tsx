import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { SOURCE_PATHS, type Source } from "@/lib/engines/claude/context";
import type { SettingsFile } from "@/lib/engines/claude/settings/settings";
import { setBrokenOnDisk, useIsBrokenOnDisk } from "@/lib/store/broken-files";
import { openDialog } from "@/lib/store/dialog";

export function RepairedHereOnly({
  source,
  actions,
}: {
  readonly source: Source;
  readonly actions?: ReactNode;
}): ReactNode {
  return (
    <Notice kind="warning" actions={actions}>
      <strong className="font-semibold">The {source} settings are repaired in whyask only.</strong> If the
      fault came from your file (<Code>{SOURCE_PATHS[source]}</Code>), that is still broken on disk, and
      Claude Code follows none of its rules until you export the repaired one and put it there.
    </Notice>
  );
}

/** For a file that loads here, but came in broken. */
export function BrokenOnDisk({ file: { source, status } }: { readonly file: SettingsFile }): ReactNode {
  if (!useIsBrokenOnDisk(source) || status !== "loaded") return null;
  return (
    <RepairedHereOnly
      source={source}
      actions={
        <>
          <Button small onClick={() => setBrokenOnDisk(source, false)}>
            I have replaced it
          </Button>
          <Button small variant="primary" onClick={() => openDialog({ name: "export" })}>
            Export it
          </Button>
        </>
      }
    />
  );
}
