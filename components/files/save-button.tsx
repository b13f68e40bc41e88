import { Save } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { openDialog } from "@/lib/store/dialog";
import { useProject } from "@/lib/store/files/state";
import { differsFromFiles } from "@/lib/workspace/draft";

// Fetched now, so that a draft can still be read and copied after the server has stopped.
void import("./save-dialog");

export function SaveButton(): ReactNode {
  const { draft, base } = useProject() ?? {};
  const hasDraft = useMemo(() => draft && base && differsFromFiles(draft, base), [draft, base]);
  return (
    <Button
      variant={hasDraft ? "primary" : "outline"}
      icon={Save}
      disabled={!hasDraft}
      className="max-sm:order-1 sm:-ml-2"
      onClick={() => openDialog({ name: "save" })}
    >
      Review and save
    </Button>
  );
}
