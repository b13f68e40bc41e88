/** Installs public/service-worker.js, which only a build completes. A browser offers none to a site on plain HTTP. */
export function cacheForOfflineUse(): void {
  if (process.env.NODE_ENV !== "production" || !("serviceWorker" in navigator)) return;
  // A browser that blocks storage refuses the worker too, and the site then works online only.
  navigator.serviceWorker.register(`${process.env.BASE_PATH}/service-worker.js`).catch(() => undefined);
}
