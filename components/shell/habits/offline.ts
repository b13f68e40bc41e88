import { useFiles } from "@/lib/store/files/state";
import { startApp } from "@/lib/store/start";

/** Installs public/service-worker.js, which only a build completes. A browser offers none to a site on plain HTTP. */
export async function cacheForOfflineUse(): Promise<void> {
  if (process.env.NODE_ENV !== "production" || !("serviceWorker" in navigator)) return;
  await startApp().catch(() => undefined);
  // Under `whyask open`, a copy of the site would outlive the server and have no files behind it.
  if (useFiles.getState().connection) return;
  // A browser that blocks storage refuses the worker too, and the site then works online only.
  navigator.serviceWorker.register(`${process.env.BASE_PATH}/service-worker.js`).catch(() => undefined);
}
