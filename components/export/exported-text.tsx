import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code";
import { CopyButton } from "@/components/ui/copy-button";
import { DownloadButton } from "@/components/ui/download-button";

interface ExportedTextProps {
  readonly label: string;
  readonly fileName: string;
  readonly text: string;
}

export function ExportedText({ label, fileName, text }: ExportedTextProps): ReactNode {
  return (
    <>
      <CodeBlock label={label}>{text}</CodeBlock>
      <div className="flex flex-wrap justify-end gap-2">
        <CopyButton text={text} />
        <DownloadButton variant="primary" fileName={fileName} text={text} />
      </div>
    </>
  );
}
