import type { ReactNode } from "react";
import { DraftField } from "@/components/ui/draft-field";
import { editCall, usePlayground } from "@/lib/store/playground";
import { subjectFieldOf, subjectOf } from "@/lib/trace/call";

function parseFields(text: string): object | undefined {
  try {
    const fields: unknown = JSON.parse(text.trim() || "{}");
    return fields?.constructor === Object ? fields : undefined;
  } catch {
    return undefined;
  }
}

export function OtherInput(): ReactNode {
  const call = usePlayground((state) => state.call);
  const field = subjectFieldOf(call.tool);
  const { [field ?? ""]: subject, ...others } = call.input;
  return (
    <DraftField
      mono
      label="Other input of this call, as JSON"
      placeholder='{"run_in_background": true}'
      hint="For rules of the form Tool(param:value)."
      value={Object.keys(others).length > 0 ? JSON.stringify(others) : ""}
      check={(text) => (parseFields(text) ? undefined : "This is not a JSON object yet, so it is not used.")}
      onChange={(text) =>
        editCall({ ...call, input: { ...parseFields(text), ...(field && { [field]: subjectOf(call) }) } })
      }
    />
  );
}
