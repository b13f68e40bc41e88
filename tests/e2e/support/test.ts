import { test as base, expect } from "@playwright/test";

/** Every test also fails if any of its pages throws, breaks the content security policy, or calls another origin. */
export const test = base.extend({
  context: async ({ context }, run) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(`uncaught: ${error.error().message}`));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      const { protocol, host } = new URL(request.url());
      const pageHost = request.serviceWorker() ? host : new URL(request.frame().url() || "about:blank").host;
      if (protocol.startsWith("http") && !request.isNavigationRequest() && host !== pageHost)
        faults.push(`other origin: ${request.url()}`);
    });
    await run(context);
    expect(faults).toEqual([]);
  },
});

export { expect };
