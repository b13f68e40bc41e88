import { useMemo, type ReactNode } from "react";
import { useFiles, useProject } from "@/lib/store/files/state";
import { differsFromFiles } from "@/lib/workspace/draft";

/** Whether the real files hold the policy on screen, exactly as it is shown. */
export function FilesLabel(): ReactNode {
  const isInTouch = useFiles(({ connection, problem }) => connection === "live" && problem === undefined);
  const { draft, look } = useProject() ?? {};
  const disk = look?.files.policy;
  const isDraft = useMemo(() => draft && disk && differsFromFiles(draft, disk), [draft, disk]);
  if (isDraft) return "A draft: not saved";
  return isInTouch ? "Your files, as they are on disk" : "Your files, as they were last seen";
}
