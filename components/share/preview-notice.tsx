import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { keepOpenPolicy } from "@/lib/store/policy";
import { closePreview, forgetLink, previewLink } from "@/lib/store/preview";
import { usePreview } from "@/lib/store/view";
import { visible } from "@/lib/trace/visible";

const CompareDialog = onDemand(async () => (await import("./compare-dialog")).CompareDialog);

export function PreviewNotice(): ReactNode {
  const { problem, preview } = usePreview();
  const linkAsSent = preview?.isEdited && preview.link;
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
      {preview && (
        <Notice
          actions={
            <>
              <Button small variant="ghost" onClick={closePreview}>
                Close the preview
              </Button>
              {linkAsSent && (
                <Button small onClick={() => previewLink(linkAsSent)}>
                  Discard my edits
                </Button>
              )}
              <Button small onClick={() => setIsComparing(true)}>
                Compare with mine
              </Button>
              <Button small variant="primary" onClick={keepOpenPolicy}>
                Save a copy
              </Button>
            </>
          }
        >
          <strong className="font-semibold">
            This is a preview of {preview.subject}
            {preview.isEdited && ", with your edits"}.
          </strong>{" "}
          Your own policies are untouched, and edits here are kept only if you save a copy.
        </Notice>
      )}
      <PanelBoundary name="The comparison">
        {isComparing && <CompareDialog onClose={() => setIsComparing(false)} />}
      </PanelBoundary>
    </>
  );
}
