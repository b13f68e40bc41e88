"use client";

import { Check, Copy } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "./button";

interface CopyButtonProps extends ComponentProps<typeof Button> {
  readonly text: string;
}

const OUTCOME_SHOWN_MS = 2000;

export function CopyButton({ text, children = "Copy", ...props }: CopyButtonProps): ReactNode {
  const [outcome, setOutcome] = useState<"Copied" | "The browser refused to copy">();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("The browser refused to copy");
    }
    setTimeout(() => setOutcome(undefined), OUTCOME_SHOWN_MS);
  }

  return (
    <Button icon={outcome === "Copied" ? Check : Copy} onClick={copy} aria-live="polite" {...props}>
      {outcome ?? children}
    </Button>
  );
}
