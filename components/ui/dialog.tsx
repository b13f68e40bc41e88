"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { useEffect, useId, useLayoutEffect, useRef, type ReactNode } from "react";
import { IconButton } from "./button";
import { PanelBoundary } from "./panel-boundary";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly wide?: boolean;
  /** It holds typing that a reload would lose, so the browser asks first. */
  readonly hasDraft?: boolean;
  /** Buttons, the main one last. */
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

/** A modal that is open for as long as it is rendered. The field marked `data-autofocus` takes the focus. */
export function Dialog({ title, onClose, wide, hasDraft, footer, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    // Closing it before it leaves the page hands the focus back to the control that opened it.
    return () => dialog?.close();
  }, []);

  useEffect(() => {
    if (!hasDraft) return;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [hasDraft]);

  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // A dismissed file picker sends `cancel` too.
        if (event.target === event.currentTarget) onClose();
      }}
      className={clsx(
        "bg-surface text-ink mx-auto mt-[6dvh] max-h-[88dvh] w-[calc(100%-1rem)] flex-col rounded-2xl border text-sm shadow-2xl backdrop:bg-[#0008] open:flex",
        wide ? "max-w-4xl" : "max-w-2xl",
      )}
    >
      <div className="flex items-center justify-between gap-3 px-5 pt-4 pb-2">
        <h2 id={titleId} className="min-w-0 text-base font-semibold wrap-anywhere">
          {title}
        </h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0">
        <PanelBoundary name="This dialog">{children}</PanelBoundary>
      </div>
      {footer && (
        <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>
      )}
    </dialog>
  );
}
