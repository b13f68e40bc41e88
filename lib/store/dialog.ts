import { create } from "zustand";
import type { PolicyTest } from "../policy/policy";

export type AppDialog =
  | { readonly name: "policies" | "export" | "share" | "save" }
  | { readonly name: "import"; readonly files?: readonly File[] }
  | { readonly name: "test"; readonly old?: PolicyTest }
  /** One of an engine's own dialogs. Only that engine knows what `request` holds. */
  | { readonly name: "engine"; readonly engine: string; readonly request: unknown };

export const useDialog = create<{ readonly dialog?: AppDialog }>(() => ({}));

export function openDialog(dialog: AppDialog): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: undefined });
}
