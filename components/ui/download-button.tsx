"use client";

import { Download } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";

interface DownloadButtonProps extends ComponentProps<typeof Button> {
  readonly fileName: string;
  readonly text: string;
}

export function DownloadButton({
  fileName,
  text,
  children = "Download",
  ...props
}: DownloadButtonProps): ReactNode {
  function download(): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text]));
    link.download = fileName;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  return (
    <Button icon={Download} onClick={download} {...props}>
      {children}
    </Button>
  );
}
