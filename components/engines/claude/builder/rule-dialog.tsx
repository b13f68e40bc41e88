import { Trash2, Ungroup } from "lucide-react";
import { useId, useMemo, useState, type FormEvent, type ReactNode } from "react";
import { rowKey } from "@/components/engines/claude/rules/arrange";
import { deleteRows } from "@/components/engines/claude/rules/row-actions";
import { SourceSelect } from "@/components/engines/claude/settings/source-select";
import { sourceToEdit, updateClaudePolicy, type RuleStart } from "@/components/engines/claude/state";
import { RuleFindings } from "@/components/findings/rule-findings";
import { Button } from "@/components/ui/button";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, TextArea } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { applyClaudeEdits } from "@/lib/engines/claude/editing/apply-edits";
import { ungroupFamily } from "@/lib/engines/claude/editing/families";
import {
  findRow,
  removeRows,
  saveRule,
  type RuleDraft,
  type RuleRow,
} from "@/lib/engines/claude/editing/rows";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import type { Edit } from "@/lib/policy/edit";
import { expandTemplate } from "@/lib/policy/template";
import { attempt } from "@/lib/store/attempt";
import { closeDialog } from "@/lib/store/dialog";
import { focusRow, useRulesView } from "@/lib/store/rules-view";
import { RULE_LISTS } from "@/lib/trace/trace";
import { visible } from "@/lib/trace/visible";
import { EffectOnCall } from "./effect-on-call";
import { choicesFor, newRecipe, ruleOf } from "./recipe";
import { RecipeForms } from "./recipe-forms";
import { RulePreview } from "./rule-preview";
import { RuleRisk } from "./rule-risk";

const LIST_OPTIONS = RULE_LISTS.map((list) => ({ value: list, label: <DecisionBadge decision={list} /> }));

function finish(message: string, edit: (policy: ClaudePolicy) => ClaudePolicy): void {
  updateClaudePolicy(edit, { message });
  closeDialog();
}

function RowActions({ policy, row }: { readonly policy: ClaudePolicy; readonly row: RuleRow }): ReactNode {
  const { family } = row;
  const current = useMemo(() => findRow(policy, row), [policy, row]);
  if (!current) return <p className="mr-auto">Another tab has taken it out. Saving adds it again.</p>;
  return (
    <div className="mr-auto flex flex-wrap gap-2">
      <Button
        variant="ghost"
        icon={Trash2}
        onClick={() => {
          deleteRows([current]);
          closeDialog();
        }}
      >
        Delete
      </Button>
      {family && (
        <Button
          variant="ghost"
          icon={Ungroup}
          onClick={() => finish("The family is now plain rules.", (policy) => ungroupFamily(policy, family))}
        >
          Ungroup
        </Button>
      )}
    </div>
  );
}

export function RuleDialog({
  policy,
  row,
  ...start
}: { readonly policy: ClaudePolicy } & RuleStart): ReactNode {
  const formId = useId();
  const shownSource = useRulesView((view) => view.source);
  const [source, setSource] = useState(row?.source ?? sourceToEdit(policy, shownSource));
  const [list, setList] = useState(row?.list ?? start.list ?? "allow");
  const [recipe, setRecipe] = useState(() => newRecipe(start.call));
  // Text typed into the rule field holds until a form is used again.
  const [typed, setTyped] = useState(row?.text);
  const [isFamily, setIsFamily] = useState(row?.family !== undefined);
  const [refusal, setRefusal] = useState<string>();

  const place = useMemo(() => ({ list, source, context: policy.context }), [list, source, policy.context]);
  const groups = useMemo(() => choicesFor(recipe.call, place), [recipe.call, place]);
  const built = useMemo(() => ruleOf(recipe, groups, policy, place), [recipe, groups, policy, place]);
  const text = typed ?? built;
  const rule = text.trim();
  const { value: rules = [], problem = refusal } = useMemo(
    () => attempt(() => (rule === "" ? [] : isFamily ? expandTemplate(rule) : [rule])),
    [rule, isFamily],
  );

  const draft = useMemo(() => ({ source, list, text: rule, isFamily }), [source, list, rule, isFamily]);
  // Ask rules are worked out for one draft, and go when it changes.
  const [picked, setPicked] = useState<{ draft: RuleDraft; asks: readonly Edit[] }>();
  const asks = picked?.draft === draft ? picked.asks : [];
  const others = useMemo(() => {
    const current = row && findRow(policy, row);
    return current ? removeRows(policy, [current]) : policy;
  }, [policy, row]);
  const sample = groups.find(({ choices }) => choices.some((choice) => choice.rule === rule))?.call;

  function save(event: FormEvent): void {
    event.preventDefault();
    const { value: saved, problem: cause } = attempt(() =>
      applyClaudeEdits(saveRule(policy, draft, row && findRow(policy, row)), asks),
    );
    if (!saved) return setRefusal(cause);
    finish(
      `${row ? "Changed it to" : "Added"} the ${list} rule ${rule}${asks.length > 0 ? ", with its ask rules" : ""}.`,
      () => saved,
    );
    if (row) focusRow(rowKey(draft));
  }

  return (
    <Dialog
      wide
      title={row ? `Edit the ${row.family ? "family" : "rule"}` : "Add a rule"}
      onClose={closeDialog}
      hasDraft={text !== (row?.text ?? "")}
      footer={
        <>
          {row && <RowActions policy={policy} row={row} />}
          <Button type="submit" form={formId} variant="primary" disabled={rules.length === 0}>
            Save the rule
          </Button>
        </>
      }
    >
      <div className="grid gap-4 md:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
        <form
          id={formId}
          onSubmit={save}
          onChange={() => setRefusal(undefined)}
          className="flex min-w-0 flex-col gap-3"
        >
          <Segmented label="List" value={list} options={LIST_OPTIONS} onChange={setList} />
          {!row && (
            <RecipeForms
              {...{ recipe, place, groups, rule }}
              onChange={(change) => {
                setRecipe({ ...recipe, ...change });
                setTyped(undefined);
              }}
            />
          )}
          <TextArea
            mono
            data-autofocus
            rows={2}
            label="Rule"
            placeholder="Bash(npm test *)"
            value={text}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && rules.length > 0 && save(event)}
          />
          {!row?.family && (
            <Checkbox
              label="Make it a family"
              hint="Each {a,b} is then a list, and the template stands for every combination. Otherwise braces are literal."
              checked={isFamily}
              onChange={setIsFamily}
            />
          )}
          <SourceSelect label="File" value={source} onChange={setSource} />
        </form>
        <section
          aria-label="What it does"
          className="bg-page flex min-w-0 flex-col gap-3 rounded-lg border p-4"
        >
          {problem ? (
            <Notice kind="error">{visible(problem)}</Notice>
          ) : (
            <RulePreview rules={rules} place={place} origin={sample} />
          )}
          {list === "allow" && !problem && (
            <RuleRisk
              policy={others}
              {...{ rules, place }}
              hasAsks={asks.length > 0}
              onAsks={(edits) => setPicked({ draft, asks: edits })}
            />
          )}
          {sample && <EffectOnCall policy={policy} draft={draft} call={sample} />}
        </section>
      </div>
      {row && <RuleFindings source={row.source} list={row.list} rules={row.rules} onOpen={closeDialog} />}
    </Dialog>
  );
}
