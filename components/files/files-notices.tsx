import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { useFiles, useProject } from "@/lib/store/files/state";
import { visible } from "@/lib/trace/visible";
import { Conflicts } from "./conflicts";

const LOST = {
  unreachable: "whyask open has stopped.",
  "no-access": "This tab has no access to your files. Its address works only once.",
};

export function FilesNotices(): ReactNode {
  const { connection, problem } = useFiles();
  const project = useProject();
  const keptProblem = project?.look.files.keptProblem;
  return (
    <>
      {connection && connection !== "live" && (
        <Notice kind="error">
          <strong>{LOST[connection]}</strong> {project && "Your files may have changed since. "}Start{" "}
          <Code>whyask open</Code> again, and leave this tab open: it keeps any draft, and reconnects.
        </Notice>
      )}
      {connection === "live" && problem && (
        <Notice kind="error">
          <strong>Your files cannot be read{project && ", so this may be out of date"}.</strong>{" "}
          {visible(problem)}
        </Notice>
      )}
      {keptProblem && <Notice kind="warning">{visible(keptProblem)}</Notice>}
      {project && <Conflicts project={project} />}
    </>
  );
}
