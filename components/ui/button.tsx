import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "border-ink bg-ink text-surface enabled:hover:opacity-85",
  outline: "border-edge bg-surface text-ink enabled:hover:bg-sunken",
  ghost: "border-transparent text-muted enabled:hover:bg-sunken enabled:hover:text-ink",
};

const BASE =
  "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg border font-medium whitespace-nowrap disabled:opacity-45";

interface ButtonProps extends ComponentProps<"button"> {
  readonly variant?: keyof typeof VARIANTS;
  readonly small?: boolean;
  readonly icon?: LucideIcon;
}

export function Button({
  variant = "outline",
  small,
  icon: Icon,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  const size = small ? "h-7 px-2 text-[13px]" : "h-8.5 px-3";
  return (
    <button type="button" className={clsx(BASE, VARIANTS[variant], size, className)} {...props}>
      {Icon && <Icon aria-hidden className={small ? "size-3.5" : "size-4"} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ComponentProps<"button">, "children"> {
  readonly icon: LucideIcon;
  readonly label: string;
}

export function IconButton({ icon: Icon, label, className, ...props }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS.ghost, "size-7", className)}
      {...props}
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}
