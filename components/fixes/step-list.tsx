import clsx from "clsx";
import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import type { Step } from "@/lib/analysis/change";
import { expandTemplate } from "@/lib/policy/template";

function lineOf(step: Step): { isAdded: boolean; text: string; note?: string } {
  switch (step.kind) {
    case "remove":
      return { isAdded: false, text: `${step.rule.list} ${step.rule.text}` };
    case "add": {
      const rules = expandTemplate(step.template);
      if (rules.length > 1)
        return {
          isAdded: true,
          text: `${step.list} ${step.template}`,
          note: `a family of ${rules.length} rules`,
        };
      return { isAdded: true, text: `${step.list} ${rules.join()}` };
    }
    case "add-exception":
    case "remove-exception":
      return {
        isAdded: step.kind === "add-exception",
        text: `ask ${step.exception.ask}\nexcept ${step.exception.except}`,
      };
    case "remove-mode":
      return { isAdded: false, text: "defaultMode" };
    case "rewrite":
      return { isAdded: true, text: `${step.source} settings, repaired` };
  }
}

/** A change in brief, as removed and added lines. */
export function StepList({ steps }: { readonly steps: readonly Step[] }): ReactNode {
  return (
    <ul className="bg-sunken overflow-clip rounded-lg text-[13px]">
      {steps.map(lineOf).map(({ isAdded, text, note }, index) => (
        <li
          key={index}
          className={clsx(
            "flex gap-1.5 border-l-2 px-2 py-1",
            isAdded ? "border-l-ink bg-ink/6" : "border-l-edge text-muted",
          )}
        >
          <span role="img" aria-label={isAdded ? "Add" : "Remove"} className="font-mono">
            {isAdded ? "+" : "−"}
          </span>
          <span className="min-w-0">
            <Code className="line-clamp-5">{text}</Code>
            {note && <span className="block text-xs">{note}</span>}
          </span>
        </li>
      ))}
    </ul>
  );
}
