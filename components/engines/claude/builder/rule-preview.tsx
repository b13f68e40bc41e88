import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { Code, CodeBlock, Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { describeRule, resolvedPathOf } from "@/lib/engines/claude/builder/describe";
import { samplesOf } from "@/lib/engines/claude/builder/samples";
import type { RulePlace } from "@/lib/engines/claude/builder/try-rule";
import { attempt } from "@/lib/store/attempt";
import { describeCall, type Call } from "@/lib/trace/call";

interface RulePreviewProps {
  /** One rule, or all those of a family. */
  readonly rules: readonly string[];
  readonly place: RulePlace;
  readonly origin?: Call;
}

function SampleLists({ rules, place, origin }: RulePreviewProps): ReactNode {
  const { matching = [], notMatching = [] } = attempt(() => samplesOf(rules, place, origin)).value ?? {};
  const columns = [
    { title: "Matches", Icon: Check, samples: matching },
    { title: "Does not match", Icon: X, samples: notMatching },
  ];
  return columns.map(
    ({ title, Icon, samples }) =>
      samples.length > 0 && (
        <div key={title}>
          <h3 className="text-muted mb-1 text-xs font-medium">{title}</h3>
          <ul aria-label={title} className="flex flex-col gap-1 text-[13px]">
            {samples.map(({ call, decision }, index) => (
              <li key={index} className="flex items-start gap-2">
                <Icon aria-hidden className="text-muted mt-0.5 size-3.5 shrink-0" />
                <Code className="line-clamp-2">{describeCall(call)}</Code>
                {samples === matching && decision !== place.list && (
                  <span className="text-muted ml-auto shrink-0 text-xs">
                    but still <DecisionBadge decision={decision} />
                  </span>
                )}
              </li>
            ))}
          </ul>
        </div>
      ),
  );
}

export function RulePreview(props: RulePreviewProps): ReactNode {
  const { rules, place } = props;
  const [first] = rules;
  if (first === undefined)
    return <p className="text-muted">What the rule does will be shown here, before you save it.</p>;
  const path = resolvedPathOf(first, place);
  return (
    <>
      {rules.length > 1 && (
        <details>
          <summary className="w-fit font-medium">Stands for {rules.length} rules</summary>
          <CodeBlock label="Rules of the family">{rules.join("\n")}</CodeBlock>
        </details>
      )}
      <p className="leading-6">
        {rules.length > 1 && <span className="text-muted">The first: </span>}
        <Prose>{describeRule(first, place)}</Prose>
      </p>
      {path && (
        <div>
          <h3 className="text-muted mb-1 text-xs font-medium">Resolved path</h3>
          <Code>{path}</Code>
        </div>
      )}
      <SampleLists {...props} />
    </>
  );
}
