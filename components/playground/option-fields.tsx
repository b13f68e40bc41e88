import type { ReactNode } from "react";
import { DraftField } from "@/components/ui/draft-field";

export function OptionGroup({
  title,
  children,
}: {
  readonly title: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <fieldset className="flex min-w-0 flex-col gap-3">
      <legend className="text-muted mb-2 text-xs font-semibold tracking-wide uppercase">{title}</legend>
      {children}
    </fieldset>
  );
}

export function PathField({
  label,
  value,
  onChange,
}: {
  readonly label: string;
  readonly value: string;
  readonly onChange: (path: string) => void;
}): ReactNode {
  return (
    <DraftField
      mono
      label={label}
      value={value}
      check={(text) =>
        /^(\/|[a-z]:[\\/])/i.test(text.trim()) ? undefined : "Give an absolute path, such as /home/dev."
      }
      onChange={(text) => onChange(text.trim().replace(/(?<=[^:/])\/+$/, ""))}
    />
  );
}
