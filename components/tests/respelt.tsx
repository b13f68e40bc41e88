import type { ReactNode } from "react";
import { visible } from "@/lib/trace/visible";

/** How much unchanged text to keep on each side of the change. */
const CONTEXT = 10;

function sharedLength(one: readonly string[], other: readonly string[]): number {
  const length = one.findIndex((word, index) => word !== other[index]);
  return length < 0 ? one.length : length;
}

/** A spelling cut down to the words in which it differs from the original. */
export function Respelt({
  original,
  spelling,
}: {
  readonly original: string;
  readonly spelling: string;
}): ReactNode {
  const [old, words] = [original.split(/(\s+)/), spelling.split(/(\s+)/)];
  const start = sharedLength(words, old);
  const end = words.length - sharedLength(words.slice(start).reverse(), old.slice(start).reverse());
  const [before, after] = [words.slice(0, start).join(""), words.slice(end).join("")];
  return (
    <code
      title={visible(spelling)}
      className="text-muted line-clamp-2 font-mono text-xs leading-5 wrap-anywhere"
    >
      {visible(before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before)}
      <strong className="text-ink font-semibold">{visible(words.slice(start, end).join(""))}</strong>
      {visible(after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after)}
    </code>
  );
}
