"use client";

import { useState, type ComponentProps, type ReactNode } from "react";
import { asTyping } from "@/lib/store/typing";
import { TextField } from "./fields";

interface DraftFieldProps extends Omit<ComponentProps<typeof TextField>, "value" | "onChange"> {
  readonly value: string;
  /** Why this text cannot be used, if it cannot. */
  readonly check: (text: string) => string | undefined;
  readonly onChange: (text: string) => void;
}

/** A field that applies each usable text as it is typed, and holds back the others with the reason. */
export function DraftField({ value, check, onChange, hint, ...field }: DraftFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const problem = draft === undefined ? undefined : check(draft);
  return (
    <TextField
      {...field}
      value={draft ?? value}
      aria-invalid={problem !== undefined}
      hint={problem ?? hint}
      onChange={({ target }) => {
        setDraft(target.value);
        if (check(target.value) === undefined) asTyping(() => onChange(target.value));
      }}
      onBlur={() => problem === undefined && setDraft(undefined)}
    />
  );
}
