import * as z from "zod/mini";
import { create } from "zustand";
import { keepInTab } from "./tab-memory";

interface RulesView {
  /** The name of one file, or "merged" for all of them. */
  readonly source: string;
  readonly showsJson: boolean;
  /** The row to take the focus as soon as it is drawn. */
  readonly focusKey?: string;
}

/** What the Rules screen shows. It outlives the screen, and other screens can point it at a file. */
export const useRulesView = create<RulesView>(() => ({ source: "merged", showsJson: false }));
keepInTab("rules-view", useRulesView, z.object({ source: z.string(), showsJson: z.boolean() }));

export function focusRow(focusKey: string | undefined): void {
  useRulesView.setState({ focusKey });
}

export function showJsonOf(source: string): void {
  useRulesView.setState({ source, showsJson: true });
}
