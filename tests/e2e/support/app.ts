import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Policy } from "@/lib/policy/policy";

export const commandBox = (page: Page): Locator => page.getByRole("textbox", { name: "Command" });
export const verdict = (page: Page): Locator => page.getByRole("status");
export const dialog = (page: Page): Locator => page.getByRole("dialog");

export async function goToScreen(page: Page, name: string) {
  const link = page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name });
  await link.click();
  await expect(link).toHaveAttribute("aria-current", "page");
}

/** Writes a record straight into the browser's storage, as an earlier visit would have. */
export async function storeRecord(page: Page, id: string, record: unknown, database = "whyask-policies") {
  await page.goto("icon.svg");
  await page.evaluate(
    ([database, id, record]) =>
      new Promise((resolve) => {
        const opening = indexedDB.open(database);
        opening.onupgradeneeded = () => opening.result.createObjectStore("records");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("records", "readwrite");
          transaction.objectStore("records").put(record, id);
          transaction.oncomplete = () => resolve(opening.result.close());
        };
      }),
    [database, id, record] as const,
  );
}

/** Opens a screen, such as "rules/", with this policy saved and open. */
export async function openWith(page: Page, policy: Policy, screen = "") {
  await storeRecord(page, "seeded", { format: 1, revision: 1, savedAt: Date.now(), policy });
  await page.goto(`./${screen}`);
  await expect(page.getByRole("heading", { level: 1 })).toBeAttached();
}

/** Runs axe on the page as it stands, in light and in dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${colorScheme}, ${id}: ${html}`),
    );
    expect(found).toEqual([]);
  }
}
