import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { openLatest } from "@/lib/store/library";
import { useOpenPolicy } from "@/lib/store/policy";
import { forgetLink, saveCopyOfPreview, usePreview } from "@/lib/store/preview";
import { visible } from "@/lib/trace/visible";

const CompareDialog = onDemand(async () => (await import("./compare-dialog")).CompareDialog);

export function PreviewNotice(): ReactNode {
  const isPreview = useOpenPolicy((state) => state.origin === "link");
  const { problem, returnTo } = usePreview();
  const [isComparing, setIsComparing] = useState(false);
  return (
    <>
      {problem && (
        <Notice
          kind="error"
          actions={
            <Button small onClick={forgetLink}>
              Dismiss
            </Button>
          }
        >
          {visible(problem)}
        </Notice>
      )}
      {isPreview && (
        <Notice
          actions={
            <>
              <Button small variant="ghost" onClick={() => openLatest(returnTo)}>
                Close the preview
              </Button>
              <Button small onClick={() => setIsComparing(true)}>
                Compare with mine
              </Button>
              <Button small variant="primary" onClick={saveCopyOfPreview}>
                Save a copy
              </Button>
            </>
          }
        >
          <strong className="font-semibold">This is a preview of a shared policy.</strong> Your own are
          untouched, and edits here are kept only if you save a copy.
        </Notice>
      )}
      <PanelBoundary name="The comparison">
        {isComparing && <CompareDialog onClose={() => setIsComparing(false)} />}
      </PanelBoundary>
    </>
  );
}
