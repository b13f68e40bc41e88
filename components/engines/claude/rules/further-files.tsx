import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { RuleBadge } from "@/components/ui/decision-badge";
import { Panel } from "@/components/ui/panel";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";

const MOST_SHOWN = 500;

interface FurtherFilesProps {
  readonly policy: ClaudePolicy;
  /** One source, or "merged" for all. */
  readonly source: string;
  /** In lower case. */
  readonly query: string;
}

/** The rules of managed drop-ins and of a second local file, which count but are not edited here. */
export function FurtherFiles({ policy, source, query }: FurtherFilesProps): ReactNode {
  const files = policy.moreSettings?.filter((file) => source === "merged" || file.source === source);
  return files?.map(({ source, path }) => {
    const rules = compiledFor(policy).rules.filter(
      ({ ref }) => ref.file === path && ref.text.toLowerCase().includes(query),
    );
    return (
      <Panel key={path} flush title={`More ${source} settings`}>
        <p className="text-muted px-4 pb-3 text-[13px]">
          Claude Code also reads <Code>{path}</Code>. whyask does not edit it.
        </p>
        <ul
          aria-label={`Rules in ${path}`}
          tabIndex={0}
          className="max-h-80 overflow-y-auto -outline-offset-2!"
        >
          {rules.slice(0, MOST_SHOWN).map(({ ref, entry, order, inactive }) => (
            <li key={order} className="flex items-start gap-2 border-t px-4 py-1.5 text-[13px]">
              <RuleBadge list={ref.list} isIdle={inactive !== undefined} />
              <span className="min-w-0 grow pt-0.5">
                <Code className="line-clamp-3">{ref.text}</Code>
                {inactive && <span className="text-muted block text-xs">Not in force: {inactive}.</span>}
              </span>
              <span className="text-muted shrink-0 pt-0.5 text-xs">line {entry.line}</span>
            </li>
          ))}
        </ul>
        {rules.length > MOST_SHOWN && (
          <p className="text-muted border-t px-4 py-2 text-xs">
            and {rules.length - MOST_SHOWN} more, which a search finds
          </p>
        )}
      </Panel>
    );
  });
}
