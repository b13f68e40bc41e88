"use client";

import { OctagonAlert, Plus, RotateCcw, X } from "lucide-react";
import { useMemo, useRef, useState, type FormEvent, type ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { TextField } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import { Tag } from "@/components/ui/tag";
import { DEFAULT_HARNESS, LIST_NAMES, type HarnessList } from "@/lib/engines/harness/config";
import { rowProblem } from "@/lib/engines/harness/lists";
import { useDraft } from "@/lib/store/drafts";
import { asTyping } from "@/lib/store/typing";
import { sentence } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { updateHarness, useHarnessPolicy } from "./use-harness";

const WORDING: Record<HarnessList, { entry: string; example: string; about: string }> = {
  dangerousPatterns: {
    entry: "dangerous pattern",
    example: String.raw`\bterraform\s+destroy\b`,
    about:
      "Regexes, searched in the whole line and in the plain spelling of each part, so `rm -fr` counts as `rm -rf`.",
  },
  safeCommands: {
    entry: "safe command",
    example: "git log",
    about:
      "Leading words. A part that also writes a file, sets a variable or starts another program is not safe.",
  },
  allowlist: {
    entry: "allowlist regex",
    example: String.raw`^npm test\b`,
    about: "Regexes, tried on each part of the line. Start one with `^`, or it matches anywhere in the part.",
  },
};

const ROWS_AT_A_TIME = 50;

function hintFor(text: string, problem: string | undefined): ReactNode {
  if (problem)
    return (
      <span role="alert" className="text-ink flex gap-1 font-medium">
        <OctagonAlert aria-hidden className="mt-px size-3.5 shrink-0" />
        {problem}
      </span>
    );
  // A text box would hide these characters.
  return visible(text) !== text && <Code>{text}</Code>;
}

export function ListEditor({ list }: { readonly list: HarnessList }): ReactNode {
  const { harness } = useHarnessPolicy();
  const entries = harness[list];
  const problems = useMemo(() => entries.map((text) => rowProblem(list, text)), [list, entries]);
  const [draft, setDraft] = useDraft(`new ${list}`);
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const addBox = useRef<HTMLInputElement>(null);
  const { entry, example, about } = WORDING[list];
  const defaults = DEFAULT_HARNESS[list];
  const set = (next: readonly string[], checkpoint?: string): void =>
    updateHarness({ [list]: next }, checkpoint);

  function add(event: FormEvent): void {
    event.preventDefault();
    if (draft.trim() === "") return;
    if (!entries.includes(draft)) set([...entries, draft]);
    setShown(Math.max(shown, entries.length + 1));
    setDraft("");
  }

  function remove(index: number): void {
    set(entries.toSpliced(index, 1));
    addBox.current?.focus();
  }

  // An invalid row is never among those held back.
  const count = Math.max(shown, problems.findIndex(Boolean) + 1);
  const decision = list !== "dangerousPatterns" ? "allow" : harness.mode === "full-auto" ? "ask" : "deny";
  return (
    <Panel
      title={
        <>
          {LIST_NAMES[list]} <Tag>{entries.length}</Tag>
        </>
      }
      actions={<DecisionBadge decision={decision} />}
    >
      <p className="text-muted mb-3 text-[13px]">
        <Prose>{sentence(about)}</Prose>
      </p>
      <ol aria-label={LIST_NAMES[list]} className="flex flex-col gap-1.5">
        {entries.slice(0, count).map((text, index) => (
          <li key={index} className="flex items-start gap-1.5">
            <span aria-hidden className="text-muted min-w-4 text-xs leading-8.5 tabular-nums">
              {index + 1}
            </span>
            <TextField
              mono
              hideLabel
              className="grow"
              label={`${LIST_NAMES[list]}, row ${index + 1}`}
              value={text}
              aria-invalid={problems[index] !== undefined}
              hint={hintFor(text, problems[index])}
              onChange={(event) => asTyping(() => set(entries.with(index, event.target.value)))}
            />
            <IconButton
              icon={X}
              className="mt-0.75"
              label={`Remove ${entry} ${index + 1}`}
              onClick={() => remove(index)}
            />
          </li>
        ))}
      </ol>
      {entries.length > count && (
        <Button small className="mt-2" onClick={() => setShown(count + ROWS_AT_A_TIME)}>
          Show more ({entries.length - count} left)
        </Button>
      )}
      <form onSubmit={add} className="mt-3 flex gap-1.5 border-t pt-3">
        <TextField
          mono
          hideLabel
          ref={addBox}
          className="grow"
          label={`New ${entry}`}
          placeholder={`e.g. ${example}`}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <Button type="submit" icon={Plus} aria-label={`Add ${entry}`} disabled={draft.trim() === ""}>
          Add
        </Button>
      </form>
      {defaults.some((text) => !entries.includes(text)) && (
        <Button
          small
          variant="ghost"
          icon={RotateCcw}
          className="mt-2"
          onClick={() =>
            set([...new Set([...defaults, ...entries])], `Before restoring the default ${entry}s`)
          }
        >
          Restore the default {entry}s
        </Button>
      )}
    </Panel>
  );
}
