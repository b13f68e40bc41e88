import { create } from "zustand";
import type { Source } from "../engines/claude/context";
import type { ClaudePolicy } from "../policy/policy";

interface RulesView {
  readonly source: Source | "merged";
  readonly showsJson: boolean;
  /** The row to take the focus as soon as it is drawn. */
  readonly focusKey?: string;
}

/** What the Rules screen shows. It outlives the screen, and other screens can point it at a file. */
export const useRulesView = create<RulesView>(() => ({ source: "merged", showsJson: false }));

export function focusRow(focusKey: string | undefined): void {
  useRulesView.setState({ focusKey });
}

export function showJsonOf(source: Source): void {
  useRulesView.setState({ source, showsJson: true });
}

/** The source that is on screen. With all of them merged, the likeliest one: a file that the policy has already. */
export function sourceToEdit({ settings }: ClaudePolicy, shown: RulesView["source"]): Source {
  if (shown !== "merged") return shown;
  return (["project", "local", "user", "flag"] as const).find((source) => source in settings) ?? "project";
}
