import { create } from "zustand";
import type { ClaudeContext } from "../claude/context";
import { bashCall, mainFieldOf, subjectOf, type Call } from "../trace/call";

export type CallContext = Partial<Pick<ClaudeContext, "home" | "cwd" | "mode">>;

interface PlaygroundState {
  /** What is judged. */
  readonly call: Call;
  /** What is in the box. It may end in a line break that the call does not have. */
  readonly text: string;
  /** Set for a call that was made elsewhere, such as one from a transcript. */
  readonly context?: CallContext;
  readonly view: "trace" | "list";
}

export const usePlayground = create<PlaygroundState>(() => ({ call: bashCall(""), text: "", view: "trace" }));

/** Puts a call in the playground, exactly as it is. */
export function openCall(call: Call, context?: CallContext): void {
  usePlayground.setState({ call, text: subjectOf(call), context, view: "trace" });
}

/** A copied line brings its line break along, and that break would change the verdict. */
export function typeSubject(text: string): void {
  usePlayground.setState(({ call }) => {
    const field = mainFieldOf(call.tool);
    if (field === undefined) return { text };
    return { text, call: { ...call, input: { ...call.input, [field]: text.replace(/\n$/, "") } } };
  });
}
