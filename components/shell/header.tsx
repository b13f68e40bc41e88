import { ChevronsUpDown } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { onDemand } from "@/components/ui/on-demand";
import { openDialog } from "@/lib/store/dialog";
import { useOpenPolicy, usePolicy } from "@/lib/store/policy";
import { visible } from "@/lib/trace/visible";
import { Navigation } from "./navigation";

const SaveButton = onDemand(async () => (await import("@/components/files/save-button")).SaveButton);

function Controls(): ReactNode {
  const { name } = usePolicy();
  const isFiles = useOpenPolicy(({ origin }) => origin === "files");
  return (
    <>
      <Button
        aria-label={isFiles ? "Projects and policies" : "Policies"}
        aria-description={name}
        onClick={() => openDialog({ name: "policies" })}
        className="min-w-0 shrink! max-sm:order-1 max-sm:grow max-sm:basis-40 max-sm:justify-between sm:max-w-64"
      >
        <span className="truncate">{visible(name)}</span>
        <ChevronsUpDown aria-hidden className="text-muted size-3.5 shrink-0" />
      </Button>
      <Navigation />
      <div className="ml-auto flex gap-2">
        <Button onClick={() => openDialog({ name: "import" })}>Import</Button>
        <Button onClick={() => openDialog({ name: "export" })}>Export</Button>
        <Button variant={isFiles ? "outline" : "primary"} onClick={() => openDialog({ name: "share" })}>
          Share
        </Button>
      </div>
      {isFiles && <SaveButton />}
    </>
  );
}

export function Header({ isStarted }: { readonly isStarted: boolean }): ReactNode {
  return (
    <header className="bg-surface top-0 z-20 border-b xl:sticky">
      <div className="mx-auto flex min-h-14 max-w-360 flex-wrap items-center gap-x-4 gap-y-2 px-3 py-2 sm:px-6">
        <button
          type="button"
          onClick={() => document.querySelector("main")?.focus()}
          className="bg-surface absolute -top-20 rounded-lg px-3 py-2 focus:top-2"
        >
          Skip to the content
        </button>
        <Link href="/" prefetch={false} className="text-lg font-bold tracking-tight">
          whyask
        </Link>
        {isStarted && <Controls />}
      </div>
    </header>
  );
}
