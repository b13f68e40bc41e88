"use client";

import { usePathname, useRouter } from "next/navigation";
import { useDeferredValue, useEffect, useState, type ReactNode } from "react";
import { DropZone, type Dropped } from "@/components/ui/drop-zone";
import { Notice } from "@/components/ui/notice";
import { onDemand } from "@/components/ui/on-demand";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { useOpenPolicy } from "@/lib/store/policy";
import { startApp } from "@/lib/store/start";
import { usePreview } from "@/lib/store/view";
import { Header } from "./header";
import { usePastedLinks } from "./use-pasted-links";

const Dialogs = onDemand(async () => (await import("./dialogs")).Dialogs);
const ToastRegion = onDemand(async () => (await import("./toast-region")).ToastRegion);
const StatusBar = onDemand(async () => (await import("./status-bar")).StatusBar);
const StorageNotices = onDemand(async () => (await import("./storage-notices")).StorageNotices);

const PreviewNotice = onDemand(async () => (await import("@/components/share/preview-notice")).PreviewNotice);

export function AppShell({ children }: { readonly children: ReactNode }): ReactNode {
  const [isStarted, setIsStarted] = useState(false);
  // What surrounds a screen is fetched once that is drawn, so that it does not hold up the first verdict.
  const isPainted = useDeferredValue(isStarted);
  const [failure, setFailure] = useState<Error>();
  const policyId = useOpenPolicy((state) => state.id);
  const hasPreview = usePreview(({ preview, problem }) => Boolean(preview ?? problem));
  const pathname = usePathname();
  const router = useRouter();
  usePastedLinks();

  useEffect(() => {
    startApp().then(() => setIsStarted(true), setFailure);
    import("./habits").catch(setFailure);
  }, []);

  async function takeDrop(dropped: Dropped[]): Promise<void> {
    const { sendDropped } = await import("@/components/import/send-files");
    const path = await sendDropped(dropped, pathname);
    if (path && path !== pathname) router.push(path);
  }

  return (
    <DropZone className="flex min-h-dvh flex-col" onDrop={takeDrop}>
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
            <PanelBoundary name="The storage notice">{isPainted && <StorageNotices />}</PanelBoundary>
            <PanelBoundary name="The notice of a preview">{hasPreview && <PreviewNotice />}</PanelBoundary>
            <PanelBoundary name="This screen" resetKey={`${pathname} ${policyId}`}>
              {children}
            </PanelBoundary>
            <PanelBoundary name="The dialogs">{isPainted && <Dialogs />}</PanelBoundary>
          </>
        )}
      </main>
      {isPainted && (
        <PanelBoundary silent name="The status bar" resetKey={policyId}>
          <StatusBar />
        </PanelBoundary>
      )}
      <PanelBoundary name="The messages">{isPainted && <ToastRegion />}</PanelBoundary>
    </DropZone>
  );
}
