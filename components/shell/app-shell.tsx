"use client";

import { usePathname } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { PreviewNotice } from "@/components/share/preview-notice";
import { DropZone } from "@/components/ui/drop-zone";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { openDialog } from "@/lib/store/dialog";
import { useOpenPolicy } from "@/lib/store/policy";
import { startApp } from "@/lib/store/start";
import { Dialogs } from "./dialogs";
import { Header } from "./header";
import { cacheForOfflineUse } from "./offline";
import { StatusBar } from "./status-bar";
import { ToastRegion } from "./toast-region";
import { useUndoKeys } from "./undo-keys";

const StorageNotices = onDemand(async () => (await import("./storage-notices")).StorageNotices);

export function AppShell({ children }: { readonly children: ReactNode }): ReactNode {
  const [isStarted, setIsStarted] = useState(false);
  const [failure, setFailure] = useState<Error>();
  const policyId = useOpenPolicy((state) => state.id);
  const pathname = usePathname();
  useUndoKeys();

  useEffect(() => {
    void startApp().then(() => {
      setIsStarted(true);
      cacheForOfflineUse();
    }, setFailure);
  }, []);

  return (
    <DropZone
      className="flex min-h-dvh flex-col"
      onDrop={({ files }) => openDialog({ name: "import", files: [...files] })}
    >
      <Header isStarted={isStarted} />
      <main
        tabIndex={-1}
        className="mx-auto flex w-full max-w-360 grow flex-col gap-4 px-3 pt-4 pb-8 outline-none! sm:px-6 sm:pt-5"
      >
        <noscript>whyask runs entirely in your browser, so it needs JavaScript.</noscript>
        {failure && (
          <Notice kind="error">
            whyask could not start, so reload the page. Your policies are not affected. {failure.message}
          </Notice>
        )}
        {isStarted && (
          <>
            <PanelBoundary name="The storage notice">
              <StorageNotices />
            </PanelBoundary>
            <PreviewNotice />
            <PanelBoundary name="This screen" resetKey={`${pathname} ${policyId}`}>
              {children}
            </PanelBoundary>
            <Dialogs />
          </>
        )}
      </main>
      {isStarted && (
        <PanelBoundary silent name="The status bar" resetKey={policyId}>
          <StatusBar />
        </PanelBoundary>
      )}
      <ToastRegion />
    </DropZone>
  );
}
