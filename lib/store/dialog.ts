import { create } from "zustand";
import type { RuleRow } from "../policy/rows";
import type { Call } from "../trace/call";
import type { RuleList } from "../trace/trace";

/** What the rule builder starts from: a rule to change, or else a list and a call to make one for. */
export interface RuleStart {
  readonly row?: RuleRow;
  readonly list?: RuleList;
  readonly call?: Call;
}

export type AppDialog =
  | { readonly name: "policies" | "export" | "share" | "packs" }
  | { readonly name: "import"; readonly files?: readonly File[] }
  | ({ readonly name: "rule" } & RuleStart);

export const useDialog = create<{ readonly dialog?: AppDialog }>(() => ({}));

export function openDialog(dialog: AppDialog): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: undefined });
}
