"use client";

import { useRef, type ComponentProps, type ReactNode } from "react";
import { Button } from "./button";

interface FileButtonProps extends ComponentProps<typeof Button> {
  readonly onFiles: (files: File[]) => void;
  readonly pick?: "file" | "files" | "folder";
}

/** A button that opens the browser's file picker. */
export function FileButton({ onFiles, pick = "file", ...props }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()} {...props} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={pick !== "file"}
        {...(pick === "folder" && { webkitdirectory: "" })}
        onChange={(event) => {
          onFiles([...(event.target.files ?? [])]);
          // Otherwise picking the same file again would send no event.
          event.target.value = "";
        }}
      />
    </>
  );
}
