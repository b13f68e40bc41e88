import type { ReactNode } from "react";
import { slotsOf } from "@/components/engines/registry";
import { setCallContext } from "@/lib/store/decide";
import { usePolicy } from "@/lib/store/policy";
import { OptionGroup, PathField } from "./option-fields";

export function SessionOptions(): ReactNode {
  const policy = usePolicy();
  const { PlaceOptions, Options } = slotsOf(policy);
  return (
    <div className="grid gap-6 md:grid-cols-3">
      <OptionGroup title="Place">
        <PathField
          label="Working directory"
          value={policy.context.cwd}
          onChange={(cwd) => setCallContext({ cwd })}
        />
        <PathField
          label="Home directory"
          value={policy.context.home}
          onChange={(home) => setCallContext({ home })}
        />
        {PlaceOptions && <PlaceOptions policy={policy} />}
      </OptionGroup>
      {Options && <Options policy={policy} />}
    </div>
  );
}
