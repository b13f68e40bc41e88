import { useId, useState, type FormEvent, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import type { Level } from "@/lib/policy/guarantee";
import { ownGuarantee, withGuarantee, type Subject } from "@/lib/policy/guarantee-list";
import { attempt } from "@/lib/store/attempt";
import { updatePolicy, usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";

export const LEVEL_OPTIONS = [
  { value: "never-unasked", label: "Never unasked" },
  { value: "denied", label: "Denied" },
] as const;

const PATH_HINT = "A file or a folder. A name with no folder, such as *.pem, counts at any depth.";
const FIELDS: Record<Subject, { label: string; placeholder: string; hint: string }> = {
  command: {
    label: "Command",
    placeholder: "terraform apply",
    hint: "A program, with the subcommand and options that matter. Other arguments may follow, in any order.",
  },
  read: { label: "Path", placeholder: "~/.ssh", hint: PATH_HINT },
  edit: { label: "Path", placeholder: "db/migrations", hint: PATH_HINT },
};

export function GuaranteeDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const formId = useId();
  const policy = usePolicy();
  const [subject, setSubject] = useState<Subject>("command");
  const [text, setText] = useState("");
  const [level, setLevel] = useState<Level>("never-unasked");
  const [problem, setProblem] = useState<string>();

  function save(event: FormEvent): void {
    event.preventDefault();
    const saved = attempt(() => withGuarantee(policy, ownGuarantee(policy, subject, text, level)));
    if (!saved.value) return setProblem(saved.problem);
    updatePolicy(() => saved.value, { message: "Added the guarantee." });
    onClose();
  }

  return (
    <Dialog
      title="Add a guarantee"
      onClose={onClose}
      hasDraft={text !== ""}
      footer={
        <Button type="submit" form={formId} variant="primary" disabled={text.trim() === ""}>
          Add the guarantee
        </Button>
      }
    >
      <form
        id={formId}
        onSubmit={save}
        onChange={() => setProblem(undefined)}
        className="flex flex-col gap-3"
      >
        <Segmented
          label="What it is about"
          value={subject}
          options={[
            { value: "command", label: "Running" },
            { value: "read", label: "Reading" },
            { value: "edit", label: "Changing" },
          ]}
          onChange={setSubject}
        />
        <TextField
          mono
          data-autofocus
          {...FIELDS[subject]}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Segmented label="It has to be" value={level} options={LEVEL_OPTIONS} onChange={setLevel} />
        {problem && <Notice kind="error">{visible(problem)}</Notice>}
        <p className="text-muted text-[13px]">
          A guarantee adds no rule. It is checked against your rules, and offers the ones that close it.
        </p>
      </form>
    </Dialog>
  );
}
