import { SlidersHorizontal } from "lucide-react";
import { useState, type ReactNode } from "react";
import { HarnessOptions } from "@/components/engines/harness/harness-options";
import { Button } from "@/components/ui/button";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Segmented } from "@/components/ui/segmented";
import { usePlayground } from "@/lib/store/playground";
import { usePolicy } from "@/lib/store/policy";
import { BigBox, CallEditor, ToolPicker } from "./call-editor";
import { ModePicker } from "./mode-picker";
import { summariseSession } from "./session";

const SessionOptions = onDemand(async () => (await import("./session-options")).SessionOptions);

const VIEWS = [
  { value: "trace", label: "One call" },
  { value: "list", label: "List" },
] as const;

function ListEditor(): ReactNode {
  const list = usePlayground((state) => state.list);
  return (
    <BigBox
      label="Commands"
      text={list}
      placeholder={"git status\nnpm test\ngit push origin main"}
      onType={(text) => usePlayground.setState({ list: text })}
    />
  );
}

export function CommandBox(): ReactNode {
  const policy = usePolicy();
  const view = usePlayground((state) => state.view);
  const [showsOptions, setShowsOptions] = useState(false);
  return (
    <div className="bg-surface border-edge rounded-xl border shadow-xs">
      {view === "trace" ? <CallEditor /> : <ListEditor />}
      <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2">
        {view === "trace" && <ToolPicker />}
        {policy.kind === "claude" ? <ModePicker policy={policy} /> : <HarnessOptions />}
        <Button
          small
          icon={SlidersHorizontal}
          aria-expanded={showsOptions}
          onClick={() => setShowsOptions(!showsOptions)}
          className="min-w-0 shrink! font-normal max-sm:grow max-sm:basis-40 max-sm:justify-start"
        >
          <span className="sr-only">Options: </span>
          <span className="truncate">{summariseSession(policy)}</span>
        </Button>
        <div className="ml-auto">
          <Segmented
            label="View"
            value={view}
            options={VIEWS}
            onChange={(picked) => usePlayground.setState({ view: picked })}
          />
        </div>
      </div>
      {showsOptions && (
        <div className="border-t p-4">
          <PanelBoundary name="The options panel">
            <SessionOptions />
          </PanelBoundary>
        </div>
      )}
    </div>
  );
}
