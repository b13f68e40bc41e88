import { Lightbulb, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { Button } from "@/components/ui/button";
import { engineOf } from "@/lib/engines/registry";
import { openDialog } from "@/lib/store/dialog";
import { openExample } from "@/lib/store/library";
import { openCall, usePlayground } from "@/lib/store/playground";
import { usePolicy } from "@/lib/store/policy";

/** Heads the playground while an example is open: what this is, and what to try next. */
export function Welcome(): ReactNode {
  const policy = usePolicy();
  const {
    name,
    example: { calls },
  } = engineOf(policy);
  const shown = usePlayground((state) => calls.find(({ call }) => call === state.call));
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div>
          <h1 className="text-xl font-semibold tracking-tight">
            {slotsOf(policy).question ?? `What would ${name} decide?`}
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
        {calls.map((example) => (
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

/** The way back to the examples from one's own policy, which stays saved as it is. */
export function ExamplesButton(): ReactNode {
  const engine = engineOf(usePolicy());
  return (
    <Button small variant="ghost" icon={Lightbulb} className="self-start" onClick={() => openExample(engine)}>
      Open the example policy
    </Button>
  );
}
