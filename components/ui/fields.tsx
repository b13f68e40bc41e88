import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { useId, type ComponentProps, type ReactNode } from "react";

const BOX = "border-edge bg-surface text-ink w-full min-w-0 rounded-lg border px-2.5 aria-invalid:border-ink";

/** Commands, rules and paths must stay exactly as typed. */
export const VERBATIM = { spellCheck: false, autoCapitalize: "off", autoComplete: "off", autoCorrect: "off" };

interface Labelled {
  readonly label: string;
  /** Keeps the label for screen readers only. */
  readonly hideLabel?: boolean;
  readonly hint?: ReactNode;
  readonly className?: string;
}

interface FieldProps extends Labelled {
  readonly children: (control: { id: string; "aria-describedby"?: string }) => ReactNode;
}

function Field({ label, hideLabel, hint, className, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={clsx("relative flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "text-[13px] font-medium"}>
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs wrap-anywhere">
          {hint}
        </p>
      )}
    </div>
  );
}

type TextProps<Tag extends "input" | "textarea"> = Labelled &
  ComponentProps<Tag> & { readonly mono?: boolean };

export function TextField({
  label,
  hideLabel,
  hint,
  className,
  mono,
  ...props
}: TextProps<"input">): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, className }}>
      {(control) => (
        <input
          className={clsx(BOX, "h-8.5", mono && "font-mono text-[13px]")}
          {...VERBATIM}
          {...control}
          {...props}
        />
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hideLabel,
  hint,
  className,
  mono,
  ...props
}: TextProps<"textarea">): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, className }}>
      {(control) => (
        <textarea
          className={clsx(BOX, "py-2", mono && "font-mono text-[13px]")}
          {...VERBATIM}
          {...control}
          {...props}
        />
      )}
    </Field>
  );
}

export interface Choice<Value extends string> {
  readonly value: Value;
  readonly label: string;
}

interface SelectProps<Value extends string> extends Labelled {
  readonly value: Value;
  /** A plain string is its own label. */
  readonly options: readonly (Value | Choice<Value>)[];
  readonly onChange: (value: Value) => void;
  readonly small?: boolean;
}

export function Select<Value extends string>({
  value,
  options,
  onChange,
  small,
  ...field
}: SelectProps<Value>): ReactNode {
  const choices = options.map((option) =>
    typeof option === "string" ? { value: option, label: option } : option,
  );
  return (
    <Field {...field}>
      {(control) => (
        <div className="relative">
          <select
            value={value}
            onChange={(event) => onChange(event.target.value as Value)}
            className={clsx(
              BOX,
              "hover:bg-sunken field-sizing-content appearance-none truncate pr-7",
              small ? "h-7 text-[13px]" : "h-8.5",
            )}
            {...control}
          >
            {choices.map((choice) => (
              <option key={choice.value} value={choice.value}>
                {choice.label}
              </option>
            ))}
          </select>
          <ChevronDown
            aria-hidden
            className="text-muted pointer-events-none absolute top-1/2 right-2 size-3.5 -translate-y-1/2"
          />
        </div>
      )}
    </Field>
  );
}

interface CheckboxProps {
  readonly label: ReactNode;
  readonly hint?: ReactNode;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <label className="flex min-h-6 cursor-pointer gap-2">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
        className="accent-ink mt-0.5 size-4 shrink-0"
      />
      <span className="min-w-0">
        {label}
        {hint && <span className="text-muted block text-xs">{hint}</span>}
      </span>
    </label>
  );
}
