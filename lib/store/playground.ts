import * as z from "zod/mini";
import { create } from "zustand";
import type { CallContext } from "../engines/engine";
import { callSchema } from "../policy/schema";
import { bashCall, subjectFieldOf, subjectOf, type Call } from "../trace/call";
import { recall, remember } from "./tab-memory";

interface Entry {
  /** What is judged. */
  readonly call: Call;
  /** What is in the box. It may end in a line break that the call does not have. */
  readonly text: string;
  /** Set for a call that was made elsewhere, such as one from a transcript. */
  readonly context?: CallContext;
}

interface PlaygroundState extends Entry {
  /** What the box held under each entry of the tool picker that was left. */
  readonly setAside: Readonly<Record<string, Entry>>;
  /** A mode that the call is tried in, while the policy keeps its own. */
  readonly triedMode?: string;
  /** The tool's name is being typed, so "Read" may be on its way to "ReadMcpResourceTool". */
  readonly isNamingTool?: boolean;
  readonly view: "trace" | "list";
  /** The text of the list view. */
  readonly list: string;
}

export const usePlayground = create<PlaygroundState>(() => ({
  call: bashCall(""),
  text: "",
  setAside: {},
  view: "trace",
  list: "",
}));

/** Puts a call in the playground, exactly as it is. */
export function openCall(call: Call, context?: CallContext): void {
  usePlayground.setState({
    call,
    text: subjectOf(call),
    context,
    triedMode: undefined,
    isNamingTool: false,
    view: "trace",
  });
}

/** Changes the call's tool or other input, and leaves the box as it is. */
export function editCall(call: Call): void {
  usePlayground.setState({ call });
}

/** Judges the call by the policy's own options from now on. It still counts as one from elsewhere. */
export function dropCallContext(): void {
  usePlayground.setState(({ context }) => ({ context: context && {}, triedMode: undefined }));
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

/** A row of the list opens its trace at the same address, so it needs a step of its own for Back to take back. */
export function leaveList(): void {
  const { state } = history;
  history.replaceState({ ...state, showsList: true }, "");
  history.pushState({ ...state, showsList: false }, "");
}

const entrySchema = z.object({ call: callSchema, text: z.string() });
const memorySchema = z.extend(entrySchema, {
  setAside: z.record(z.string(), entrySchema),
  view: z.enum(["trace", "list"]),
  list: z.string(),
});

/** A call with a context of its own may come from a transcript, and transcripts are never stored. */
function storable({ call, text, context }: Entry): Entry {
  return context ? { call: { ...call, input: {} }, text: "" } : { call, text };
}

/** Brings back what was typed before a reload, and keeps it for the next. */
export function resumePlayground(): void {
  usePlayground.setState(recall("playground", memorySchema) ?? {});
  addEventListener("popstate", ({ state }) => state?.showsList && usePlayground.setState({ view: "list" }));
  remember("playground", () => {
    const { setAside, view, list, ...entry } = usePlayground.getState();
    const others = Object.entries(setAside).map(([tool, other]) => [tool, storable(other)]);
    return { ...storable(entry), setAside: Object.fromEntries(others), view, list };
  });
}
