import { dequal } from "dequal/lite";
import { useMemo, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Panel } from "@/components/ui/panel";
import { Timestamp } from "@/components/ui/timestamp";
import { otherReleaseNote } from "@/lib/engines/claude";
import { asEditOf, type LoadedPolicy } from "@/lib/engines/load";
import { inContext } from "@/lib/engines/registry";
import { traceOf, useReadyFor } from "@/lib/store/decide";
import { useProject } from "@/lib/store/files/state";
import { openCall, usePlayground } from "@/lib/store/playground";
import { usePolicy } from "@/lib/store/policy";
import { describeCall } from "@/lib/trace/call";
import type { Decision } from "@/lib/trace/decision";
import { ANSWERS, SESSION_RULES_NOTE, type Prompt } from "@/lib/workspace/prompt";

const SHOWN_AT_FIRST = 4;

function useDecision(given: LoadedPolicy, { call, context }: Prompt): Decision | undefined {
  const policy = useReadyFor(given, [call]);
  return useMemo(
    () => traceOf(inContext(policy, context), call).trace?.outcome.decision,
    [policy, call, context],
  );
}

/** In a narrow list, the project's own folder would push a file's name out of sight. */
function fromProject({ call, context }: Prompt): string {
  return describeCall(call).replace(`${call.tool} ${context.cwd}/`, `${call.tool} `);
}

function PromptRow({ prompt, disk }: { readonly prompt: Prompt; readonly disk: LoadedPolicy }): ReactNode {
  const { call, context, time, answer } = prompt;
  const [decision, onDisk] = [useDecision(usePolicy(), prompt), useDecision(disk, prompt)];
  const isShown = usePlayground((shown) => dequal([shown.call, shown.context], [call, context]));
  return (
    <li className="border-t">
      <button
        type="button"
        aria-pressed={isShown}
        onClick={() => {
          openCall(call, context);
          // On a narrow screen this list lies far below the verdict.
          scrollTo({ top: 0 });
        }}
        className="hover:bg-sunken aria-pressed:bg-sunken flex w-full items-center gap-2 px-4 py-2 text-left text-[13px] -outline-offset-2! aria-pressed:shadow-[inset_3px_0_var(--color-ink)]"
      >
        <span className="min-w-0 grow">
          <Code truncate>{fromProject(prompt)}</Code>
          <span className="text-muted block truncate text-xs">
            {time > 0 && <Timestamp time={time} />}
            {time > 0 && " · "}
            {ANSWERS[answer]}
          </span>
          {isShown && prompt.hasSessionRules && (
            <span className="text-muted block text-xs">{SESSION_RULES_NOTE}</span>
          )}
        </span>
        {decision && decision !== "ask" && (
          <span className="text-muted flex shrink-0 items-center gap-1 text-xs">
            {decision === onDisk ? "now" : "in the draft"} <DecisionBadge decision={decision} />
          </span>
        )}
      </button>
    </li>
  );
}

/** The project's latest prompts, as Claude Code writes them to its transcripts. */
export function RecentPrompts(): ReactNode {
  const policy = usePolicy();
  const { prompts = [], files } = useProject()?.look ?? {};
  const disk = useMemo(() => asEditOf(policy, files?.policy ?? policy), [policy, files]);
  const releaseNote = otherReleaseNote(prompts[0]?.release);
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Panel
      flush
      title="Recent prompts"
      actions={
        prompts.length > SHOWN_AT_FIRST && (
          <Button small variant="ghost" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${prompts.length}`}
          </Button>
        )
      }
    >
      <ol aria-label="Recent prompts" aria-live="polite" aria-relevant="additions">
        {prompts.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((prompt) => (
          <PromptRow key={prompt.id} prompt={prompt} disk={disk} />
        ))}
      </ol>
      {releaseNote && (
        <p className="text-muted border-t px-4 py-2 text-xs leading-5">
          <Prose>{releaseNote}</Prose>
        </p>
      )}
      {prompts.length === 0 && (
        <p className="text-muted px-4 pb-4">
          None in this project&apos;s latest sessions. When Claude Code asks you something, it appears here.
        </p>
      )}
    </Panel>
  );
}
