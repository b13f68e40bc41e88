import { test as base, expect, type BrowserContext, type Page } from "@playwright/test";

function watch(context: BrowserContext, faults: string[], origins: Set<string>) {
  context.on("weberror", (error) => faults.push(`uncaught: ${error.error().message}`));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (request.url().startsWith("http")) origins.add(new URL(request.url()).origin);
  });
}

interface Fixtures {
  /** What went wrong in the background. A test that provokes a fault takes it out of here. */
  faults: string[];
  origins: Set<string>;
  /** A page in a second, clean browser. */
  teammate: Page;
}

/** Every test also fails if a page throws, breaks the content security policy, or calls a second origin. */
export const test = base.extend<Fixtures>({
  faults: async ({}, provide) => {
    const faults: string[] = [];
    await provide(faults);
    expect(faults).toEqual([]);
  },
  origins: async ({}, provide) => {
    const origins = new Set<string>();
    await provide(origins);
    expect([...origins].slice(1)).toEqual([]);
  },
  context: async ({ context, faults, origins }, provide) => {
    watch(context, faults, origins);
    await provide(context);
  },
  teammate: async ({ browser, faults, origins }, provide) => {
    const context = await browser.newContext();
    watch(context, faults, origins);
    await provide(await context.newPage());
    await context.close();
  },
});

export { expect };
