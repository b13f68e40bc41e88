import { CopyPlus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Tag } from "@/components/ui/tag";
import { Timestamp } from "@/components/ui/timestamp";
import { engineOf } from "@/lib/engines/registry";
import type { OwnPolicy } from "@/lib/store/own-policies";
import { visible } from "@/lib/trace/visible";

interface PolicyRowProps extends Omit<OwnPolicy, "id"> {
  readonly isOpen: boolean;
  readonly onOpen: () => void;
  readonly onDuplicate: () => void;
  readonly onDelete: () => void;
}

export function PolicyRow({
  policy,
  savedAt,
  isOpen,
  onOpen,
  onDuplicate,
  onDelete,
}: PolicyRowProps): ReactNode {
  const name = visible(policy.name);
  return (
    <li className="flex items-center gap-1 p-1 pr-2">
      <button
        type="button"
        onClick={onOpen}
        className="hover:bg-sunken min-w-0 grow rounded-md px-2 py-1.5 text-left"
      >
        <span className="flex items-center gap-2 font-medium">
          <span className="truncate">{name}</span> {isOpen && <Tag>open</Tag>}
        </span>
        <span className="text-muted text-xs">
          {engineOf(policy).name} ·{" "}
          {savedAt === undefined ? (
            <strong className="text-ink">not saved</strong>
          ) : (
            <Timestamp time={savedAt} />
          )}
        </span>
      </button>
      <IconButton icon={CopyPlus} label={`Duplicate ${name}`} onClick={onDuplicate} />
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={onDelete} />
    </li>
  );
}
