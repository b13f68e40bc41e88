import * as z from "zod/mini";
import { create } from "zustand";
import { keepInTab } from "./tab-memory";

const useDrafts = create<Record<string, string>>(() => ({}));
keepInTab("drafts", useDrafts, z.record(z.string(), z.string()));

/** `useState` for a field's text, which outlasts a change of screen, Back and a reload. */
export function useDraft(name: string): [text: string, setText: (text: string) => void] {
  return [useDrafts((drafts) => drafts[name] ?? ""), (text) => useDrafts.setState({ [name]: text })];
}
