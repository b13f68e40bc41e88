import clsx from "clsx";
import type { ReactNode } from "react";
import type { Sentence } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";

interface CodeProps {
  readonly children: string;
  /** Cuts the text to one line. The whole of it stays in the tooltip. */
  readonly truncate?: boolean;
  readonly className?: string;
}

/** A user's command, rule or path, with its invisible characters spelt out. */
export function Code({ children, truncate, className }: CodeProps): ReactNode {
  const text = visible(children);
  const layout = truncate ? "block min-w-0 truncate" : "wrap-anywhere whitespace-pre-wrap";
  return (
    <code title={truncate ? text : undefined} className={clsx("font-mono text-[0.92em]", layout, className)}>
      {text}
    </code>
  );
}

const LONGEST_QUOTE = 300;

/** One of the engines' sentences. */
export function Prose({ children }: { readonly children: Sentence }): ReactNode {
  return children.map((piece, index) =>
    typeof piece === "string" ? (
      visible(piece)
    ) : (
      <Code key={index} className="bg-ink/6 rounded box-decoration-clone px-1 py-px">
        {piece.code.length > LONGEST_QUOTE ? `${piece.code.slice(0, LONGEST_QUOTE)}…` : piece.code}
      </Code>
    ),
  );
}

/** A block of text that scrolls, from the keyboard too. */
export function CodeBlock({
  label,
  children,
}: {
  readonly label: string;
  readonly children: string;
}): ReactNode {
  return (
    <pre
      role="group"
      aria-label={label}
      tabIndex={0}
      className="bg-sunken max-h-80 overflow-auto rounded-lg p-3 font-mono text-xs leading-5"
    >
      {visible(children.replaceAll("\r\n", "\n"))}
    </pre>
  );
}
