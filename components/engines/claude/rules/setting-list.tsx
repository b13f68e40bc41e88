import { Plus, X } from "lucide-react";
import type { FormEvent, ReactNode } from "react";
import { updateClaudePolicy } from "@/components/engines/claude/state";
import { Button, IconButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { TextField } from "@/components/ui/fields";
import type { Source } from "@/lib/engines/claude/context";
import { addToSetting, removeFromSetting } from "@/lib/engines/claude/editing/settings-edits";
import { useDraft } from "@/lib/store/drafts";
import { visible } from "@/lib/trace/visible";

interface SettingListProps {
  readonly source: Source;
  /** The keys that lead to the list in the file. */
  readonly path: readonly string[];
  readonly items: readonly string[];
  readonly label: string;
  /** One of its items: "directory". */
  readonly noun: string;
  readonly placeholder: string;
}

/** A list of texts in a settings file, other than rules. */
export function SettingList({ source, path, items, label, noun, placeholder }: SettingListProps): ReactNode {
  const [typed, setTyped] = useDraft(`new ${noun}`);

  function add(event: FormEvent): void {
    event.preventDefault();
    if (updateClaudePolicy((policy) => addToSetting(policy, source, path, typed.trim()))) setTyped("");
  }

  return (
    <div className="flex min-w-0 flex-col gap-2">
      <form onSubmit={add} className="flex items-end gap-2">
        <TextField
          mono
          label={label}
          placeholder={`e.g. ${placeholder}`}
          className="grow"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit" icon={Plus} aria-label={`Add ${noun}`} disabled={typed.trim() === ""}>
          Add
        </Button>
      </form>
      <ul aria-label={`Now in: ${label}`} className="divide-y rounded-lg border empty:hidden">
        {items.map((item, index) => (
          <li key={index} className="flex items-center justify-between gap-2 py-0.5 pr-1 pl-2.5">
            <Code truncate>{item}</Code>
            <IconButton
              icon={X}
              label={`Remove ${visible(item)}`}
              onClick={() => updateClaudePolicy((policy) => removeFromSetting(policy, source, path, item))}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
