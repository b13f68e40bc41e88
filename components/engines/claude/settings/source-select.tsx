import type { ReactNode } from "react";
import { Select } from "@/components/ui/fields";
import { SOURCE_PATHS, SOURCES, type Source } from "@/lib/engines/claude/context";

const OPTIONS = SOURCES.map((source) => ({ value: source, label: `${source}: ${SOURCE_PATHS[source]}` }));

interface SourceSelectProps {
  readonly label: string;
  readonly hideLabel?: boolean;
  readonly hint?: ReactNode;
  /** Absent: it asks. */
  readonly value?: Source;
  readonly onChange: (source: Source) => void;
}

export function SourceSelect({ value, onChange, ...field }: SourceSelectProps): ReactNode {
  return (
    <Select
      {...field}
      value={value ?? ""}
      options={value ? OPTIONS : [{ value: "", label: "Which settings are these?" } as const, ...OPTIONS]}
      onChange={(source) => source && onChange(source)}
    />
  );
}
