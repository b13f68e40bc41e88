import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { Select, TextField, VERBATIM } from "@/components/ui/fields";
import { editCall, openCall, typeSubject, usePlayground } from "@/lib/store/playground";
import { callOf, subjectFieldOf } from "@/lib/trace/call";
import { visible } from "@/lib/trace/visible";

/** What each entry of the tool picker starts from. */
const STARTERS = {
  Bash: callOf("Bash", "git status"),
  PowerShell: callOf("PowerShell", "Get-ChildItem src | Select-Object Name"),
  Read: callOf("Read", ".env"),
  Edit: callOf("Edit", "src/index.ts"),
  Write: callOf("Write", "notes.md"),
  WebFetch: callOf("WebFetch", "https://example.com/docs"),
  MCP: callOf("mcp__github__create_issue", ""),
  Other: callOf("Agent", "Explore"),
};
type PickedTool = keyof typeof STARTERS;
const TOOL_KINDS = Object.keys(STARTERS) as PickedTool[];

const FIELD_LABELS: Record<string, string> = {
  command: "Command",
  url: "URL",
  query: "Query",
  subagent_type: "Agent type",
  skill: "Skill name",
};

const LONGEST_SPELT_OUT = 2000;

function useToolKind(): PickedTool {
  const tool = usePlayground((state) => state.call.tool);
  const isNamingTool = usePlayground((state) => state.isNamingTool);
  if (tool.startsWith("mcp__")) return "MCP";
  return (!isNamingTool && TOOL_KINDS.find((kind) => kind === tool)) || "Other";
}

export function ToolPicker(): ReactNode {
  const kind = useToolKind();

  function pick(picked: PickedTool): void {
    const { call, text, context, setAside } = usePlayground.getState();
    const starter = STARTERS[picked];
    const keepsPath =
      subjectFieldOf(call.tool) === "file_path" && subjectFieldOf(starter.tool) === "file_path";
    // A path from a transcript keeps its context, which also keeps it out of storage.
    if (keepsPath) openCall(callOf(starter.tool, text), context);
    else openCall(starter);
    usePlayground.setState({
      ...(!keepsPath && setAside[picked]),
      setAside: { ...setAside, [kind]: { call, text, context } },
    });
  }

  return <Select small hideLabel label="Tool" value={kind} options={TOOL_KINDS} onChange={pick} />;
}

interface BigBoxProps {
  readonly label: string;
  readonly text: string;
  readonly placeholder: string;
  readonly onType: (text: string) => void;
}

export function BigBox({ label, text, placeholder, onType }: BigBoxProps): ReactNode {
  const start = text.slice(0, LONGEST_SPELT_OUT);
  return (
    <>
      <textarea
        aria-label={label}
        placeholder={placeholder}
        // For browsers that do not size a field by its content.
        rows={Math.max(2, text.split("\n", 10).length)}
        value={text}
        onChange={(event) => onType(event.target.value)}
        className="block field-sizing-content max-h-72 w-full resize-none rounded-t-xl px-4 py-4 font-mono text-base leading-6 -outline-offset-1!"
        {...VERBATIM}
      />
      {visible(text) !== text && (
        <p className="text-muted border-t px-4 py-2 text-[13px]">
          This holds characters that cannot be seen: <Code className="text-ink">{start}</Code>
        </p>
      )}
    </>
  );
}

export function CallEditor(): ReactNode {
  const { call, text } = usePlayground();
  const kind = useToolKind();
  const field = subjectFieldOf(call.tool);
  const label = FIELD_LABELS[field ?? ""] ?? "Path";
  return (
    <>
      {(kind === "MCP" || kind === "Other") && (
        <TextField
          mono
          label="Tool name"
          className="px-4 py-3"
          placeholder="mcp__server__tool, Agent, Skill…"
          value={call.tool}
          onChange={(event) => {
            editCall(callOf(event.target.value.trim(), text));
            usePlayground.setState({ isNamingTool: true });
          }}
        />
      )}
      {field && (
        <BigBox
          label={label}
          text={text}
          placeholder={label === "Command" ? "Type or paste a command" : label}
          onType={typeSubject}
        />
      )}
    </>
  );
}
