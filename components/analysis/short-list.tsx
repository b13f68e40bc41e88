import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";

interface ShortListProps<Item> {
  readonly items: readonly Item[];
  /** How many are shown at first. */
  readonly first: number;
  readonly className?: string;
  readonly buttonClassName?: string;
  readonly children: (item: Item, index: number) => ReactNode;
}

const MORE_AT_A_TIME = 50;

/** The first few of a list, and a button for more. */
export function ShortList<Item>({
  items,
  first,
  className,
  buttonClassName,
  children,
}: ShortListProps<Item>): ReactNode {
  const [asked, setAsked] = useState(first);
  // A button for a single item would take the room that the item needs.
  const count = items.length === asked + 1 ? items.length : asked;
  const left = items.length - count;
  return (
    <>
      <ul className={className}>
        {items.slice(0, count).map((item, index) => (
          <li key={index}>{children(item, index)}</li>
        ))}
      </ul>
      {left > 0 && (
        <Button
          small
          variant="ghost"
          className={buttonClassName}
          onClick={() => setAsked(count + MORE_AT_A_TIME)}
        >
          {left > MORE_AT_A_TIME
            ? `Show ${MORE_AT_A_TIME} more of ${left.toLocaleString("en")}`
            : `Show ${left} more`}
        </Button>
      )}
    </>
  );
}
