import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ComponentType, ReactNode } from "react";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { useIsPainted } from "@/components/ui/use-is-painted";

const SCREENS: readonly { href: string; name: string; Count?: ComponentType }[] = [
  { href: "/", name: "Playground" },
  { href: "/rules/", name: "Rules", Count: onDemand(async () => (await import("./counts")).RulesCount) },
  {
    href: "/findings/",
    name: "Findings",
    Count: onDemand(async () => (await import("@/components/findings/findings-count")).FindingsCount),
  },
  { href: "/tests/", name: "Tests", Count: onDemand(async () => (await import("./counts")).TestsCount) },
  { href: "/replay/", name: "Replay" },
  { href: "/history/", name: "History" },
];

export function Navigation(): ReactNode {
  const pathname = usePathname();
  const isPainted = useIsPainted();
  return (
    <nav
      aria-label="Screens"
      className="gap-0.5 max-xl:order-2 max-xl:w-full max-sm:grid max-sm:grid-cols-3 sm:flex"
    >
      {SCREENS.map(({ href, name, Count }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={pathname === href ? "page" : undefined}
          className="text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink flex h-8.5 items-center justify-center gap-1.5 rounded-lg font-medium sm:px-3"
        >
          {name}{" "}
          {isPainted && Count && (
            <PanelBoundary silent name={name}>
              <Count />
            </PanelBoundary>
          )}
        </Link>
      ))}
    </nav>
  );
}
