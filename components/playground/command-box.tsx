import { SlidersHorizontal } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/fields";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Segmented } from "@/components/ui/segmented";
import { engineOf, inContext } from "@/lib/engines/registry";
import type { Policy } from "@/lib/policy/policy";
import { setCallContext } from "@/lib/store/decide";
import { fromHome } from "@/lib/shell/paths";
import { usePlayground } from "@/lib/store/playground";
import { usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import { BigBox, CallEditor, ToolPicker } from "./call-editor";

const SessionOptions = onDemand(async () => (await import("./session-options")).SessionOptions);

const VIEWS = [
  { value: "trace", label: "One call" },
  { value: "list", label: "List" },
] as const;

function CommandsBox(): ReactNode {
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

function PlainModePicker({ policy }: { readonly policy: Policy }): ReactNode {
  const engine = engineOf(policy);
  return (
    <Select
      small
      hideLabel
      label="Mode"
      value={engine.modeInForce(policy).mode}
      options={engine.modes.map((value) => ({ value, label: `Mode: ${value}` }))}
      onChange={(mode) => setCallContext({ mode })}
    />
  );
}

function summariseSession(policy: Policy): string {
  const { context } = policy;
  const folder = visible(fromHome(context.cwd, context));
  return [folder, ...(slotsOf(policy).summariseOptions?.(policy) ?? [])].join(" · ");
}

export function CommandBox(): ReactNode {
  const policy = usePolicy();
  const { ModePicker = PlainModePicker } = slotsOf(policy);
  const view = usePlayground((state) => state.view);
  const ownMode = usePlayground(({ context }) => context?.mode);
  const inOwnMode = useMemo(
    () => (ownMode ? inContext(policy, { mode: ownMode }) : policy),
    [policy, ownMode],
  );
  const [showsOptions, setShowsOptions] = useState(false);
  return (
    <div className="bg-surface border-edge rounded-xl border shadow-xs">
      {view === "trace" ? <CallEditor /> : <CommandsBox />}
      <div className="flex flex-wrap items-center gap-2 border-t px-4 py-2">
        {view === "trace" && <ToolPicker />}
        <ModePicker policy={inOwnMode} />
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
