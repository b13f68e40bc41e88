import { create } from "zustand";

export interface Toast {
  readonly message: string;
  readonly action?: { readonly label: string; readonly run: () => void };
}

export const useToast = create<{ readonly toast?: Toast }>(() => ({}));

/** Says what just happened, in place of whatever was said before. */
export function notify(message: string, action?: Toast["action"]): void {
  useToast.setState({ toast: { message, action } });
}

export function dismissToast(): void {
  useToast.setState({ toast: undefined });
}
