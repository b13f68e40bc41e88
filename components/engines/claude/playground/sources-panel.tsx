import { FileJson, FileX, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { SOURCE_PATHS } from "@/lib/engines/claude/context";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import type { SettingsFile } from "@/lib/engines/claude/settings/settings";
import { fromHome } from "@/lib/shell/paths";
import { openDialog } from "@/lib/store/dialog";
import { useProject } from "@/lib/store/files/state";
import { showJsonOf, useRulesView } from "@/lib/store/rules-view";
import { count } from "@/lib/trace/sentence";

function summarise({ status, rules, hooks }: SettingsFile): string {
  if (status !== "loaded") return "not in force";
  return count(rules.length, "rule") + (hooks.length > 0 ? `, ${count(hooks.length, "hook")}` : "");
}

export function SourcesPanel({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  const { paths = {} } = useProject()?.look.files ?? {};
  const files = compiledFor(policy).files;
  return (
    <Panel
      flush
      title="Settings files"
      actions={
        <Button small variant="ghost" icon={Plus} onClick={() => openDialog({ name: "import" })}>
          Add a file
        </Button>
      }
    >
      <ul>
        {files.map((file) => {
          const Icon = file.status === "loaded" ? FileJson : FileX;
          return (
            <li key={file.path ?? file.source} className="border-t">
              <Link
                href="/rules/"
                prefetch={false}
                onNavigate={() =>
                  file.path
                    ? useRulesView.setState({ source: file.source, showsJson: false })
                    : showJsonOf(file.source)
                }
                className="hover:bg-sunken flex items-center gap-2.5 px-4 py-2 text-[13px] -outline-offset-2!"
              >
                <Icon aria-hidden className="text-muted size-4 shrink-0" />
                <span className="min-w-0 grow">
                  <span className="font-medium">{file.source} </span>
                  <span className="text-muted block truncate font-mono text-xs">
                    {fromHome(
                      file.path ?? paths[file.source] ?? SOURCE_PATHS[file.source],
                      policy.context,
                    )}{" "}
                  </span>
                </span>
                <span className="text-muted shrink-0 text-xs">{summarise(file)}</span>
              </Link>
            </li>
          );
        })}
      </ul>
      {files.length === 0 && (
        <p className="text-muted px-4 pb-4">None yet. Drop a settings file anywhere on this page.</p>
      )}
    </Panel>
  );
}
