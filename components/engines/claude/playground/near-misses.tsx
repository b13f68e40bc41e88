import type { ReactNode } from "react";
import { RuleWithReason } from "@/components/playground/rule-with-reason";
import { Code, Prose } from "@/components/ui/code";
import { Panel } from "@/components/ui/panel";
import { nearMisses } from "@/lib/engines/claude/near-miss";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import type { Trace } from "@/lib/trace/trace";

const MOST_SHOWN = 6;

export function NearMisses({
  policy,
  trace,
}: {
  readonly policy: ClaudePolicy;
  readonly trace: Trace;
}): ReactNode {
  const misses = nearMisses(compiledFor(policy), trace).slice(0, MOST_SHOWN);
  if (misses.length === 0) return null;
  return (
    <Panel flush title="Nearly matched">
      <ul aria-label="Near misses">
        {misses.map(({ rule, matched, rest, explanation }, index) => (
          <RuleWithReason key={index} rule={rule} isIdle>
            <span className="line-clamp-2">
              <Code className="text-ink font-bold">{matched}</Code>
              <span role="img" aria-label="The rule stops here." className="border-ink mx-0.5 border-l-2" />
              <Code>{rest}</Code>
            </span>
            <Prose>{explanation}</Prose>
          </RuleWithReason>
        ))}
      </ul>
    </Panel>
  );
}
