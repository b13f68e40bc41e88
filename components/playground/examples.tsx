import { Lightbulb, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Panel } from "@/components/ui/panel";
import { EXAMPLES } from "@/lib/policy/examples";
import { openDialog } from "@/lib/store/dialog";
import { openExample } from "@/lib/store/library";
import { openCall, usePlayground } from "@/lib/store/playground";
import { usePolicy } from "@/lib/store/policy";

/** Heads the playground while an example is open: what this is, and what to try next. */
export function Welcome(): ReactNode {
  const { kind } = usePolicy();
  const shown = usePlayground((state) => EXAMPLES[kind].find(({ call }) => call === state.call));
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div>
          <h1 className="text-xl font-semibold tracking-tight">
            {kind === "claude" ? "Why did Claude Code ask?" : "What would the gate do?"}
          </h1>
          <p className="text-muted mt-0.5">
            This is an example policy. Drop your own anywhere on the page: nothing leaves this browser.
          </p>
        </div>
        <Button icon={Upload} onClick={() => openDialog({ name: "import" })}>
          Use my own settings
        </Button>
      </div>
      <div role="group" aria-label="Examples" className="-m-1 flex gap-1.5 overflow-x-auto p-1 md:flex-wrap">
        {EXAMPLES[kind].map((example) => (
          <button
            key={example.label}
            type="button"
            aria-pressed={example === shown}
            onClick={() => openCall(example.call)}
            className="text-muted hover:text-ink aria-pressed:border-ink/70 aria-pressed:text-ink bg-surface h-7 shrink-0 rounded-full border px-3 text-[13px]"
          >
            {example.label}
          </button>
        ))}
      </div>
    </div>
  );
}

/** The way back to the examples from one's own policy. */
export function ExamplesPanel(): ReactNode {
  const { kind } = usePolicy();
  return (
    <Panel>
      <div className="flex items-center justify-between gap-3">
        <p className="text-muted text-[13px]">Examples open in a policy of their own.</p>
        <Button small icon={Lightbulb} onClick={() => openExample(kind)}>
          Examples
        </Button>
      </div>
    </Panel>
  );
}
