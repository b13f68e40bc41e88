import { create } from "zustand";
import type { CallContext } from "../engines/engine";
import { bashCall, subjectFieldOf, subjectOf, type Call } from "../trace/call";

interface PlaygroundState {
  /** What is judged. */
  readonly call: Call;
  /** What is in the box. It may end in a line break that the call does not have. */
  readonly text: string;
  /** Set for a call that was made elsewhere, such as one from a transcript. */
  readonly context?: CallContext;
  /** The tool's name is being typed, so "Read" may be on its way to "ReadMcpResourceTool". */
  readonly isNamingTool?: boolean;
  readonly view: "trace" | "list";
  /** The text of the list view. */
  readonly list: string;
}

export const usePlayground = create<PlaygroundState>(() => ({
  call: bashCall(""),
  text: "",
  view: "trace",
  list: "",
}));

/** Puts a call in the playground, exactly as it is. */
export function openCall(call: Call, context?: CallContext): void {
  usePlayground.setState({ call, text: subjectOf(call), context, isNamingTool: false, view: "trace" });
}

/** Changes the call's tool or other input, and leaves the box as it is. */
export function editCall(call: Call): void {
  usePlayground.setState({ call });
}

/** Judges the call by the policy's own options from now on. It still counts as one from elsewhere. */
export function dropCallContext(): void {
  usePlayground.setState(({ context }) => ({ context: context && {} }));
}

/** A copied line brings its line break along, and that break would change the verdict. */
export function typeSubject(text: string): void {
  usePlayground.setState(({ call, context }) => {
    const field = subjectFieldOf(call.tool);
    if (field === undefined) return { text };
    const input = { ...call.input, [field]: text.replace(/\n$/, "") };
    return { text, call: { ...call, input }, context: context?.cwd || context?.mode ? context : undefined };
  });
}
