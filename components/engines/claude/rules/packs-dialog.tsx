import { useState, type ReactNode } from "react";
import { SourceSelect } from "@/components/engines/claude/settings/source-select";
import { sourceToEdit, updateClaudePolicy } from "@/components/engines/claude/state";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/fields";
import { Tag } from "@/components/ui/tag";
import type { Pack } from "@/lib/engines/claude/packs/pack";
import { addPack, hasPack, PACKS } from "@/lib/engines/claude/packs/packs";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { expandTemplate } from "@/lib/policy/template";
import { closeDialog } from "@/lib/store/dialog";
import { useRulesView } from "@/lib/store/rules-view";
import { count } from "@/lib/trace/sentence";
import { RULE_LISTS } from "@/lib/trace/trace";

function PackContents({ pack }: { readonly pack: Pack }): ReactNode {
  const templates = RULE_LISTS.flatMap((list) =>
    (pack.rules[list] ?? []).map((template) => ({ list, template })),
  );
  const size = templates.flatMap(({ template }) => expandTemplate(template)).length;
  return (
    <details className="mt-1 pl-6">
      <summary className="text-muted w-fit py-1 text-xs">
        {count(size, "rule")}, {count(pack.tests.length, "test")}
      </summary>
      <ul className="mt-1 flex flex-col gap-1.5">
        {templates.map(({ list, template }) => (
          <li key={list + template} className="flex gap-2 text-[13px]">
            <DecisionBadge decision={list} /> <Code>{template}</Code>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function PacksDialog({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  const [source, setSource] = useState(sourceToEdit(policy, useRulesView().source));
  const [picked, setPicked] = useState<readonly Pack[]>([]);

  function add(): void {
    const names = picked.map(({ name }) => name).join(", ");
    updateClaudePolicy((current) => picked.reduce((next, pack) => addPack(next, pack, source), current), {
      checkpoint: `Before adding ${names}`,
      message: `Added ${names}, with tests.`,
    });
    closeDialog();
  }

  return (
    <Dialog
      wide
      title="Starter packs"
      onClose={closeDialog}
      footer={
        <Button variant="primary" disabled={picked.length === 0} onClick={add}>
          Add {picked.length === 0 ? "packs" : count(picked.length, "pack")}
        </Button>
      }
    >
      <p className="text-muted">
        Pick any number. Each brings rules that you can edit, and tests that show what it does.
      </p>
      <ul className="grid items-start gap-2 md:grid-cols-2">
        {PACKS.map((pack) => (
          <li
            key={pack.id}
            className="has-checked:border-ink/70 h-full min-w-0 rounded-lg border px-3 pt-3 pb-2"
          >
            <Checkbox
              label={
                <span className="font-medium">
                  {pack.name} {hasPack(policy, pack, source) && <Tag>added</Tag>}
                </span>
              }
              hint={pack.summary}
              checked={picked.includes(pack)}
              onChange={(isOn) =>
                setPicked(PACKS.filter((each) => (each === pack ? isOn : picked.includes(each))))
              }
            />
            <PackContents pack={pack} />
          </li>
        ))}
      </ul>
      <SourceSelect label="Add them to" value={source} onChange={setSource} />
    </Dialog>
  );
}
