import { Plus } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { PolicyComparison } from "@/components/compare/policy-comparison";
import { EditList } from "@/components/fixes/edit-list";
import { WorstCaseLine } from "@/components/fixes/worst-case-line";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Panel } from "@/components/ui/panel";
import { applyEdits } from "@/lib/engines/writers";
import type { Policy } from "@/lib/policy/policy";
import { editsOf, type Suggestion } from "@/lib/replay/suggestion";
import { updatePolicy } from "@/lib/store/policy";
import { count } from "@/lib/trace/sentence";

interface SuggestionProps {
  readonly suggestion: Suggestion;
  readonly policy: Policy;
}

function SuggestionComparison({ suggestion, policy }: SuggestionProps): ReactNode {
  const after = useMemo(() => applyEdits(policy, editsOf(suggestion)), [policy, suggestion]);
  return <PolicyComparison before={policy} after={after} />;
}

function SuggestionRow({ suggestion, policy }: SuggestionProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const { rule, source, asks, worstCase } = suggestion;
  const add = (): boolean =>
    updatePolicy((current) => applyEdits(current, editsOf(suggestion)), {
      checkpoint: `Before allowing ${rule}`,
      message: `Added the allow rule ${rule}${asks.length > 0 ? ", with its ask rules," : ""} to the ${source} settings.`,
    });
  return (
    <li className="border-t px-4 py-2.5">
      <div className="mb-0.5 flex items-start justify-between gap-3">
        <Code className="pt-0.5 font-medium">{rule}</Code>
        <Button
          small
          icon={Plus}
          aria-label={`Allow ${rule}`}
          title={`Add it to the ${source} settings`}
          onClick={add}
        >
          Allow
        </Button>
      </div>
      {asks.length > 0 && (
        <div className="my-1.5 flex flex-col gap-1 text-[13px]">
          <p className="text-muted">It comes with asks for its risky uses:</p>
          <EditList edits={editsOf(suggestion).slice(1)} />
        </div>
      )}
      {worstCase && <WorstCaseLine worstCase={worstCase} />}
      <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary className="text-muted w-fit py-0.5 text-[13px]">
          Saves {count(suggestion.count, "prompt")}. What else does it let through?
        </summary>
        <div className="mt-2">
          {isOpen && <SuggestionComparison suggestion={suggestion} policy={policy} />}
        </div>
      </details>
    </li>
  );
}

export function SuggestionsPanel({
  suggestions,
  policy,
}: {
  readonly suggestions: readonly Suggestion[];
  readonly policy: Policy;
}): ReactNode {
  return (
    <Panel title="Rules that would save the most prompts" flush>
      <ul aria-label="Suggested rules">
        {suggestions.map((suggestion) => (
          <SuggestionRow key={suggestion.rule} suggestion={suggestion} policy={policy} />
        ))}
      </ul>
      <p className="text-muted border-t px-4 py-2.5 text-[13px]">
        {suggestions.length === 0 && "No single allow rule would help safely. "}Left out: rules that cover a
        call you refused, and rules that would let something run that whyask knows to be risky.
      </p>
    </Panel>
  );
}
