"use client";

import clsx from "clsx";
import { useState, type DragEvent, type ReactNode } from "react";

interface DropZoneProps {
  readonly onDrop: (dropped: DataTransfer) => void;
  readonly className?: string;
  readonly children: ReactNode;
}

/** Takes dropped files. Where zones nest, the innermost gets them. */
export function DropZone({ onDrop, className, children }: DropZoneProps): ReactNode {
  const [isOver, setIsOver] = useState(false);

  function claim(event: DragEvent): boolean {
    if (!event.dataTransfer.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  return (
    <div
      className={clsx(className, isOver && "outline-ink outline-2 -outline-offset-2 outline-dashed")}
      onDragOver={(event) => setIsOver(claim(event))}
      onDragLeave={() => setIsOver(false)}
      onDrop={(event) => {
        setIsOver(false);
        if (claim(event)) onDrop(event.dataTransfer);
      }}
    >
      {children}
    </div>
  );
}
