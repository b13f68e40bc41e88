"use client";

import { Plus, X } from "lucide-react";
import { useState, type FormEvent, type ReactNode } from "react";
import { updateClaudePolicy } from "@/components/engines/claude/state";
import { FindingNotes } from "@/components/findings/rule-findings";
import { useFindings } from "@/components/findings/use-findings";
import { ReviewDialog, type Offer } from "@/components/fixes/review-dialog";
import { Button, IconButton } from "@/components/ui/button";
import { Code, Prose } from "@/components/ui/code";
import { Select, TextField } from "@/components/ui/fields";
import { Panel } from "@/components/ui/panel";
import { EXCEPTION_CAUTION, exceptionEdit } from "@/lib/engines/claude/editing/apply-edits";
import { removeException } from "@/lib/engines/claude/editing/settings-edits";
import { exceptionProblem, type Exception } from "@/lib/engines/claude/exceptions";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { compiledFor } from "@/lib/engines/claude/read-policy";
import { sentence } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";

const ABOUT = sentence(
  "Patterns cannot say “except”, but a hook can answer a prompt. The exported settings install `whyask hook`, which approves only when the ask rule was the sole reason: a second command, a substitution or a redirect still prompts.",
);

function ExceptionRow({ exception }: { readonly exception: Exception }): ReactNode {
  const remove = (): void => void updateClaudePolicy((policy) => removeException(policy, exception));
  return (
    <li className="flex items-start justify-between gap-2 py-2">
      <dl className="grid min-w-0 grid-cols-[auto_1fr] gap-x-2">
        <dt className="text-muted">Ask</dt>
        <dd>
          <Code>{exception.ask}</Code>
        </dd>
        <dt className="text-muted">except</dt>
        <dd>
          <Code>{exception.except}</Code>
        </dd>
      </dl>
      <IconButton icon={X} label={`Remove the exception ${visible(exception.except)}`} onClick={remove} />
    </li>
  );
}

function ExceptionForm({
  policy,
  asks,
}: {
  readonly policy: ClaudePolicy;
  readonly asks: readonly string[];
}): ReactNode {
  const [picked, setPicked] = useState<string>();
  const [except, setExcept] = useState("");
  const [problem, setProblem] = useState<string>();
  const [offer, setOffer] = useState<Offer>();
  const ask = asks.find((text) => text === picked) ?? asks[0] ?? "";

  function submit(event: FormEvent): void {
    event.preventDefault();
    const exception = { ask, except: except.trim() };
    const found = exceptionProblem(exception);
    setProblem(found);
    if (found) return;
    const edits = [exceptionEdit("add-exception", exception)];
    setOffer({ policy, change: { title: "Add the exception", caution: EXCEPTION_CAUTION, edits } });
  }

  return (
    <>
      <form onSubmit={submit} className="mt-3 flex flex-col items-start gap-2">
        <Select
          label="Ask rule"
          className="max-w-full"
          value={ask}
          options={asks.map((value) => ({ value, label: visible(value) }))}
          onChange={setPicked}
        />
        <TextField
          mono
          label="Except when this matches"
          className="w-full"
          placeholder="e.g. Bash(gh api -X GET *)"
          value={except}
          aria-invalid={problem !== undefined}
          hint={
            problem && (
              <span role="alert" className="text-ink font-medium">
                <Prose>{sentence(problem)}</Prose>
              </span>
            )
          }
          onChange={(event) => setExcept(event.target.value)}
        />
        <Button type="submit" icon={Plus} disabled={except.trim() === ""}>
          Add exception
        </Button>
      </form>
      {offer && <ReviewDialog offer={offer} onClose={() => setOffer(undefined)} />}
    </>
  );
}

export function ExceptionsPanel({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  const { groups = [] } = useFindings();
  const asks = compiledFor(policy).rules.flatMap(({ ref }) =>
    ref.list === "ask" && ref.source !== "managed" && !ref.file ? ref.text : [],
  );
  return (
    <Panel title="Exceptions: ask, except when…">
      <p className="text-muted text-[13px]">
        <Prose>{ABOUT}</Prose>
      </p>
      {policy.exceptions.length > 0 && (
        <ul aria-label="Exceptions" className="my-2 divide-y border-y">
          {policy.exceptions.map((exception) => (
            <ExceptionRow key={JSON.stringify(exception)} exception={exception} />
          ))}
        </ul>
      )}
      <FindingNotes
        findings={groups.flatMap(({ code, findings }) => (code.endsWith("-exception") ? findings : []))}
      />
      {asks.length > 0 ? (
        <ExceptionForm key={policy.exceptions.length} policy={policy} asks={[...new Set(asks)]} />
      ) : (
        <p className="mt-2 text-[13px]">An exception belongs to an ask rule. Add one first.</p>
      )}
    </Panel>
  );
}
