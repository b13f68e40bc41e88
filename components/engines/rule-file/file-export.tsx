import type { ReactNode } from "react";
import { ExportedText } from "@/components/export/exported-text";
import { Code } from "@/components/ui/code";
import type { RuleFilePolicy } from "@/lib/engines/rule-file/policy";
import { ruleFileEngineOf } from "@/lib/engines/rule-files";

export function FileExport({ policy }: { readonly policy: RuleFilePolicy }): ReactNode {
  const { name, paths } = ruleFileEngineOf(policy);
  return Object.entries(paths).map(([source, path]) => {
    const text = policy.files[source];
    return (
      text !== undefined && (
        <div key={source} className="flex flex-col gap-3">
          <p className="text-muted">
            {name} reads this from <Code className="text-ink">{path}</Code>. A copy from a link or from{" "}
            <Code>whyask open</Code> may hold only the file&apos;s permissions, so compare before you replace
            one.
          </p>
          <ExportedText label={`The ${source} file`} fileName={path.split("/").at(-1) ?? path} text={text} />
        </div>
      )
    );
  });
}
