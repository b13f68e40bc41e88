import { useId, type ReactNode } from "react";

interface SegmentedProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly { readonly value: Value; readonly label: ReactNode }[];
  readonly onChange: (value: Value) => void;
}

/** A few choices side by side. They are radio buttons, so the arrow keys work. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SegmentedProps<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className="bg-ink/6 flex w-fit max-w-full flex-wrap gap-0.5 rounded-lg p-0.5"
    >
      {options.map((option) => (
        <label
          key={option.value}
          className="text-muted hover:text-ink has-checked:bg-surface has-checked:text-ink outline-ink has-checked:ring-ink/55 relative flex min-h-7.5 min-w-0 items-center gap-1.5 rounded-md px-2.5 text-[13px] font-medium has-checked:ring has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
