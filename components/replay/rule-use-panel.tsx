import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import type { RuleUse } from "@/lib/replay/rule-use";

const FIRST_ROWS = 10;
const MORE_ROWS = 200;

export function RuleUsePanel({ rules }: { readonly rules: readonly RuleUse[] }): ReactNode {
  const [view, setView] = useState<"used" | "unused">("used");
  const [shown, setShown] = useState(FIRST_ROWS);
  const groups = {
    used: rules.filter(({ matched }) => matched > 0),
    unused: rules.filter(({ matched }) => matched === 0),
  };
  const listed = groups[view];
  const views = [
    { value: "used", label: `Used (${groups.used.length})` },
    { value: "unused", label: `Never used (${groups.unused.length})` },
  ] as const;
  return (
    <Panel
      title="Hits per rule"
      actions={<Segmented label="Rules to list" value={view} options={views} onChange={setView} />}
      flush
    >
      {listed.length === 0 ? (
        <p className="text-muted border-t px-4 py-3">
          {view === "used" ? "No rule matched a call." : "Every rule matched a call."}
        </p>
      ) : (
        <table className="w-full text-left">
          <thead className="text-muted text-xs">
            <tr className="*:py-1.5 *:font-medium">
              <th className="w-full pl-4">Rule</th>
              <th className="px-2 text-right">Decided</th>
              <th className="pr-4 text-right">Matched</th>
            </tr>
          </thead>
          <tbody className="tabular-nums">
            {listed.slice(0, shown).map(({ source, list, text, decided, matched }, index) => (
              <tr key={index} className="border-t *:py-1.5">
                <td className="max-w-0 pl-4" title={source}>
                  <span className="flex items-center gap-2">
                    <DecisionBadge decision={list} />
                    <Code truncate>{text}</Code>
                  </span>
                </td>
                <td className="px-2 text-right font-semibold">{decided.toLocaleString("en")}</td>
                <td className="text-muted pr-4 text-right">{matched.toLocaleString("en")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {listed.length > shown && (
        <div className="border-t px-4 py-2">
          <Button small onClick={() => setShown(shown + MORE_ROWS)}>
            Show {Math.min(MORE_ROWS, listed.length - shown)} more
          </Button>
        </div>
      )}
    </Panel>
  );
}
