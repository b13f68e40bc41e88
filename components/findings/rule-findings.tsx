"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { Prose } from "@/components/ui/code";
import { FindingLink } from "@/components/ui/lookup-link";
import { SEVERITIES, type Finding, type FindingCode } from "@/lib/analysis/findings/finding";
import { listWorstCase } from "@/lib/effects/worst-case";
import { plainText } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { ExampleLine } from "./example-line";
import { SeverityIcon } from "./severity-icon";
import { useRuleFindings, useWorstCase } from "./use-findings";

/** One rule, or the rules of a family. */
interface RulesProps {
  readonly source: string;
  readonly list: string;
  readonly rules: readonly string[];
}

const SHORT_NAMES: Partial<Record<FindingCode, string>> = {
  "relative-anchor": "not absolute",
  "misread-pattern": "misread",
  "auto-suspended": "off in auto",
};

const MAX_NOTES = 4;

function useFindingsOn({ source, list, rules }: RulesProps): Finding[] {
  const findings = useRuleFindings(rules.map((text) => ({ source, list, text })));
  return findings.sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
}

/** The most serious finding on a rule, in a word or two that fit its row. */
export function RuleMarker(props: RulesProps): ReactNode {
  const [finding] = useFindingsOn(props);
  return (
    finding && (
      <span
        title={visible(plainText(finding.message))}
        className="text-muted flex shrink-0 items-center gap-1 text-xs"
      >
        <SeverityIcon severity={finding.severity} className="size-3.5!" />
        {SHORT_NAMES[finding.code] ?? finding.code.replaceAll("-", " ")}
      </span>
    )
  );
}

/** The worst that an allow rule lets the agent do, in a line under it. */
export function RuleWorstCase({ source, list, rules }: RulesProps): ReactNode {
  const worstCase = useWorstCase(rules.map((text) => ({ source, list, text })));
  if (!worstCase) return null;
  const isUnknown = !worstCase.isRisky && worstCase.effects.includes("unknown");
  const text = isUnknown ? "At worst: not known" : visible(`At worst: ${listWorstCase(worstCase)}`);
  return (
    <p
      title={text}
      className={clsx(
        "-mt-1 mb-1 line-clamp-2 px-1.5 text-xs",
        worstCase.isRisky ? "font-medium" : "text-muted",
      )}
    >
      {text}
    </p>
  );
}

export function FindingNotes({
  findings,
  onOpen,
}: {
  readonly findings: readonly Finding[];
  readonly onOpen?: () => void;
}): ReactNode {
  return (
    findings.length > 0 && (
      <ul aria-label="Findings" className="bg-sunken flex flex-col gap-3 rounded-lg p-3">
        {findings.slice(0, MAX_NOTES).map(({ code, severity, message, example }, index) => (
          <li key={index} className="flex gap-2">
            <SeverityIcon severity={severity} className="mt-0.5" />
            <div className="flex min-w-0 flex-col gap-1.5">
              <p className="text-[13px]">
                <Prose>{message}</Prose> <FindingLink code={code} inNewTab />
              </p>
              {example && <ExampleLine example={example} onOpen={onOpen} />}
            </div>
          </li>
        ))}
      </ul>
    )
  );
}

/** The findings on a rule in full, for where it is edited. */
export function RuleFindings({ onOpen, ...props }: RulesProps & { readonly onOpen?: () => void }): ReactNode {
  return <FindingNotes findings={useFindingsOn(props)} onOpen={onOpen} />;
}
