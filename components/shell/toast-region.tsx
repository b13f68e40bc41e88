import { X } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { dismissToast, useToast } from "@/lib/store/toast";
import { visible } from "@/lib/trace/visible";

const SHOWN_MS = 10_000;

export function ToastRegion(): ReactNode {
  const { toast } = useToast();
  const [heldToast, setHeldToast] = useState<typeof toast>();

  useEffect(() => {
    if (!toast || toast === heldToast) return;
    const timer = setTimeout(dismissToast, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast, heldToast]);

  return (
    <aside
      aria-label="Messages"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-3 bottom-14 z-30 flex justify-center"
    >
      {toast && (
        <div
          onPointerEnter={() => setHeldToast(toast)}
          onFocus={() => setHeldToast(toast)}
          className="bg-surface border-edge pointer-events-auto flex max-w-xl items-center gap-2 rounded-xl border py-2 pr-2 pl-4 shadow-xl"
        >
          <p className="line-clamp-4 min-w-0 wrap-anywhere">{visible(toast.message)}</p>
          {toast.action && (
            <Button
              small
              onClick={() => {
                dismissToast();
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismissToast} />
        </div>
      )}
    </aside>
  );
}
