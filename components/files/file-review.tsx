import { useMemo, type ReactNode } from "react";
import { PolicyComparison } from "@/components/compare/policy-comparison";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Tag } from "@/components/ui/tag";
import { TextDiff } from "@/components/ui/text-diff";
import { fromHome } from "@/lib/shell/paths";
import { scopesOf, USER_FILE_CAUTION, withChanges, type FileChange } from "@/lib/workspace/draft";
import type { ProjectFiles } from "@/lib/workspace/protocol";

interface FileReviewProps {
  readonly files: ProjectFiles;
  readonly changes: readonly FileChange[];
  /** Called when an example is opened in the playground. */
  readonly onOpen?: () => void;
}

/** What writing exactly these changes does to the decisions, and to each file. */
export function FileReview({ files, changes, onOpen }: FileReviewProps): ReactNode {
  const { policy, paths, keeps } = files;
  const scopes = useMemo(
    () => (changes.some(({ file }) => file !== "kept") ? scopesOf(policy, withChanges(policy, changes)) : []),
    [policy, changes],
  );
  return (
    <div className="flex flex-col gap-4">
      {scopes.map(({ title, before, after }) => (
        <section key={title ?? ""} aria-label={title} className="flex flex-col gap-1.5">
          {title && <h3 className="text-muted text-xs font-medium">{title}</h3>}
          <PanelBoundary name="The comparison" resetKey={after}>
            <PolicyComparison before={before} after={after} onOpen={onOpen} />
          </PanelBoundary>
        </section>
      ))}
      {scopes.length > 1 && <Notice>{USER_FILE_CAUTION}</Notice>}
      {changes.map(({ file, before, after }) => {
        const path = fromHome(paths[file] ?? file, policy.context);
        const isNew = file === "kept" ? !keeps : before === undefined;
        return (
          <div key={file}>
            <h3 className="mb-1 flex flex-wrap items-center gap-2 text-[13px]">
              <Code>{path}</Code>
              {isNew && <Tag>new file</Tag>}
              {after === undefined && <Tag>removed</Tag>}
            </h3>
            <TextDiff label={path} before={isNew ? "" : (before ?? "")} after={after ?? ""} />
          </div>
        );
      })}
    </div>
  );
}
