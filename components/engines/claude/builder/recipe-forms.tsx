import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { Checkbox, Select, TextArea, TextField } from "@/components/ui/fields";
import { Segmented } from "@/components/ui/segmented";
import { anchorTypedPath, pathAnchors } from "@/lib/engines/claude/builder/spell";
import type { RulePlace } from "@/lib/engines/claude/builder/try-rule";
import { isShell, type ChoiceGroup } from "@/lib/engines/claude/suggest/rules";
import { callOf, describeCall, subjectOf } from "@/lib/trace/call";
import { visible } from "@/lib/trace/visible";
import type { Recipe } from "./recipe";

interface FormProps {
  readonly recipe: Recipe;
  readonly place: RulePlace;
  readonly groups: readonly ChoiceGroup[];
  /** The rule as it stands, to show which choice it is. */
  readonly rule: string;
  readonly onChange: (change: Partial<Recipe>) => void;
}

const MOST_PARTS = 8;

function CallForm({ recipe: { call }, groups, rule, onChange }: FormProps): ReactNode {
  return (
    <>
      {isShell(call.tool) ? (
        <>
          <TextArea
            mono
            data-autofocus
            rows={2}
            label="A sample command"
            placeholder="git push origin main"
            value={subjectOf(call)}
            onChange={(event) => onChange({ call: callOf(call.tool, event.target.value) })}
          />
          <Checkbox
            label="It is PowerShell"
            checked={call.tool === "PowerShell"}
            onChange={(isOn) => onChange({ call: callOf(isOn ? "PowerShell" : "Bash", subjectOf(call)) })}
          />
        </>
      ) : (
        <Code>{describeCall(call)}</Code>
      )}
      {groups.length > 0 && (
        <p className="-mb-2 text-[13px] font-medium">How much of it should the rule keep?</p>
      )}
      {groups.slice(0, MOST_PARTS).map((group) => (
        <Segmented
          key={describeCall(group.call)}
          label={`Keep of ${visible(describeCall(group.call))}`}
          value={rule}
          options={group.choices.map((choice) => ({
            value: choice.rule,
            label: <span className="truncate">{visible(choice.label)}</span>,
          }))}
          onChange={(choice) => onChange({ choice })}
        />
      ))}
    </>
  );
}

function PathForm({ recipe, place, onChange }: FormProps): ReactNode {
  const anchors = pathAnchors(place.source, place.context);
  return (
    <div className="grid gap-3 sm:grid-cols-[9rem_minmax(0,1fr)]">
      <Select
        label="Access"
        value={recipe.access}
        options={[
          { value: "Read", label: "Reading" },
          { value: "Edit", label: "Editing" },
        ]}
        onChange={(access) => onChange({ access })}
      />
      <Select
        label="Starting from"
        value={anchorTypedPath(recipe.path, recipe.anchor, place).anchor.id}
        options={anchors.map(({ id, label }) => ({ value: id, label }))}
        onChange={(anchor) => onChange({ anchor })}
      />
      <TextField
        mono
        label="Path"
        className="col-span-full"
        placeholder="secrets/**"
        hint="A path that begins with ~/ or / says itself where it starts. * stands for any name, and ** for any depth of folders."
        value={recipe.path}
        onChange={(event) => onChange({ path: event.target.value })}
      />
    </div>
  );
}

function DomainForm({ recipe, onChange }: FormProps): ReactNode {
  return (
    <>
      <TextField
        mono
        label="Domain or URL"
        placeholder="docs.python.org"
        value={recipe.host}
        onChange={(event) => onChange({ host: event.target.value })}
      />
      <Checkbox
        label="Its subdomains instead"
        checked={recipe.subdomains}
        onChange={(subdomains) => onChange({ subdomains })}
      />
    </>
  );
}

function McpForm({ recipe, onChange }: FormProps): ReactNode {
  return (
    <div className="grid gap-3 sm:grid-cols-2">
      <TextField
        mono
        label="Server"
        placeholder="github"
        value={recipe.server}
        onChange={(event) => onChange({ server: event.target.value })}
      />
      <TextField
        mono
        label="Tool (empty for all)"
        placeholder="create_issue"
        value={recipe.serverTool}
        onChange={(event) => onChange({ serverTool: event.target.value })}
      />
    </div>
  );
}

const FORMS = { call: CallForm, path: PathForm, domain: DomainForm, mcp: McpForm };

export function RecipeForms(props: FormProps): ReactNode {
  const { form, call } = props.recipe;
  const Form = FORMS[form];
  const options = [
    { value: "call", label: isShell(call.tool) ? "Command" : "This call" },
    { value: "path", label: "Path" },
    { value: "domain", label: "Domain" },
    { value: "mcp", label: "MCP" },
  ] as const;
  return (
    <div className="flex flex-col gap-3 rounded-lg border p-3">
      <Segmented
        label="Build it from"
        value={form}
        options={options}
        onChange={(picked) => props.onChange({ form: picked })}
      />
      <Form {...props} />
    </div>
  );
}
