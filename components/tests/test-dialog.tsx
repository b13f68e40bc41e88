import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Prose } from "@/components/ui/code";
import { DecisionBadge } from "@/components/ui/decision-badge";
import { Dialog } from "@/components/ui/dialog";
import { Select, TextArea, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import type { PolicyTest } from "@/lib/policy/policy";
import { positionOfTest, rivalTest, saveTest } from "@/lib/policy/test-edits";
import { traceOf, useReadyFor } from "@/lib/store/decide";
import { closeDialog } from "@/lib/store/dialog";
import { updatePolicy, usePolicy } from "@/lib/store/policy";
import { callOf, subjectFieldOf, subjectOf } from "@/lib/trace/call";
import { DECISIONS } from "@/lib/trace/decision";
import { explainTrace } from "@/lib/trace/explain";
import { visible } from "@/lib/trace/visible";
import { SpellingsPanel } from "./spellings";

const BLANK: PolicyTest = { call: callOf("Bash", ""), expect: "allow" };

/** Edits the test `old`, or else makes a new one. */
export function TestDialog({ old }: { readonly old?: PolicyTest }): ReactNode {
  const [test, setTest] = useState(old ?? BLANK);
  const { call } = test;
  const policy = useReadyFor(usePolicy(), [call]);
  const field = subjectFieldOf(call.tool);
  const isComplete = call.tool !== "" && (field === undefined || subjectOf(call).trim() !== "");
  const { trace, problem } = isComplete ? traceOf(policy, call) : {};
  const rival = rivalTest(policy, call, old);

  function save(): void {
    updatePolicy((current) => saveTest(current, test, old), {
      message: rival && `Replaced the test that expected ${rival.expect}.`,
    });
    closeDialog();
  }

  return (
    <Dialog
      title={old ? "Edit the test" : "Add a test"}
      onClose={closeDialog}
      hasDraft={test !== (old ?? BLANK)}
      footer={
        <Button variant="primary" disabled={!isComplete} onClick={save}>
          {rival ? "Replace that test" : "Save the test"}
        </Button>
      }
    >
      <div className="grid gap-3 sm:grid-cols-[10rem_minmax(0,1fr)]">
        <TextField
          mono
          label="Tool"
          value={call.tool}
          onChange={(event) => setTest({ ...test, call: callOf(event.target.value.trim(), subjectOf(call)) })}
        />
        {field && (
          <TextArea
            mono
            data-autofocus
            rows={2}
            label={field === "command" ? "Command" : "Path, URL or name"}
            value={subjectOf(call)}
            onChange={(event) =>
              setTest({ ...test, call: { ...call, input: { ...call.input, [field]: event.target.value } } })
            }
          />
        )}
        <Select
          label="Expected decision"
          className="col-start-1"
          value={test.expect}
          options={DECISIONS}
          onChange={(expect) => setTest({ ...test, expect })}
        />
        <TextField
          label="Note (optional)"
          value={test.note ?? ""}
          onChange={(event) => setTest({ ...test, note: event.target.value || undefined })}
        />
      </div>
      {old && positionOfTest(policy, old) < 0 && (
        <Notice kind="warning">Another tab has changed or deleted the test that you began with.</Notice>
      )}
      {rival && (
        <Notice kind="warning">
          This call has a test already, which expects <DecisionBadge decision={rival.expect} />
          {rival.note && ` (${visible(rival.note)})`}. A call has one test, so yours would replace it.
        </Notice>
      )}
      {problem && <Notice kind="error">{problem}</Notice>}
      {trace && (
        <>
          <p className="leading-6">
            The policy now says <DecisionBadge decision={trace.outcome.decision} />{" "}
            <Prose>{explainTrace(trace)}</Prose>
          </p>
          <SpellingsPanel policy={policy} trace={trace} expect={test.expect} onOpen={closeDialog} />
        </>
      )}
    </Dialog>
  );
}
