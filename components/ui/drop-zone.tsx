"use client";

import clsx from "clsx";
import { useState, type DragEvent, type ReactNode } from "react";

export interface Dropped {
  readonly file: File;
  /** Tells a folder, and leads to its files. */
  readonly entry: FileSystemEntry | null;
}

/** A drop's items can be read only during its event. */
function droppedIn({ items }: DataTransfer): Dropped[] {
  return [...items].flatMap((item) => {
    const file = item.getAsFile();
    return file ? [{ file, entry: item.webkitGetAsEntry() }] : [];
  });
}

interface DropZoneProps {
  readonly onDrop: (dropped: Dropped[]) => void;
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
        if (claim(event)) onDrop(droppedIn(event.dataTransfer));
      }}
    >
      {children}
    </div>
  );
}
