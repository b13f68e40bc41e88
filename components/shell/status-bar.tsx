import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { onDemand } from "@/components/ui/on-demand";
import { DEFAULT_ENGINE, describeEngine, engineOf } from "@/lib/engines/registry";
import { usePlaygroundPolicy } from "@/lib/store/decide";
import { usePlayground } from "@/lib/store/playground";
import { useOpenPolicy, usePolicy } from "@/lib/store/policy";
import { savingLabel } from "@/lib/store/saving-label";
import { useStorageStatus } from "@/lib/store/storage-status";

const FilesLabel = onDemand(async () => (await import("@/components/files/files-label")).FilesLabel);

const LINK = "hover:text-ink py-1.5 underline underline-offset-2";

/** What every verdict on every screen depends on: the mode in force and the release that is modelled. */
export function StatusBar(): ReactNode {
  // Only the playground judges in the mode that a call brought along.
  const [own, tried, isPlayground] = [usePolicy(), usePlaygroundPolicy(), usePathname() === "/"];
  const policy = isPlayground ? tried : own;
  const isOfTheCall = usePlayground(({ context, triedMode }) => !triedMode && context?.mode !== undefined);
  const open = useOpenPolicy();
  const { unsaved } = useStorageStatus();
  const engine = engineOf(policy);
  const { mode, origin } = engine.modeInForce(policy);
  return (
    <footer className="bg-surface text-muted sticky bottom-0 z-20 border-t text-xs">
      <div className="mx-auto flex min-h-8 max-w-360 flex-wrap items-center gap-x-3 px-3 sm:gap-x-6 sm:px-6">
        <p>
          Mode in force: <strong className="text-ink font-semibold">{mode}</strong>
          {origin && (
            <span className="max-sm:hidden"> ({isPlayground && isOfTheCall ? "of this call" : origin})</span>
          )}
        </p>
        <p className="max-md:sr-only">{savingLabel(open, unsaved) ?? <FilesLabel />}</p>
        <Link href="/docs/" prefetch={false} className={`${LINK} ml-auto`}>
          Docs
        </Link>
        <Link href="/accuracy/" prefetch={false} className={LINK}>
          <span className="max-sm:sr-only">Models </span>
          {describeEngine(engine.release ? engine : DEFAULT_ENGINE)}
        </Link>
      </div>
    </footer>
  );
}
