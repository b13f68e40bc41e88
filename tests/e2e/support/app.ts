import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { newClaudePolicy, type ClaudePolicy } from "@/lib/engines/claude/policy";
import { formatJson } from "@/lib/policy/json";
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
    // The newer mode opens a second page for each check, to reach into frames. The site has none.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only the colours differ in the dark.
    if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${colorScheme}, ${id}: ${html}`),
    );
    expect(found).toEqual([]);
  }
}

/** On a phone, each control is at least 44 px each way. A link inside a sentence is as high as its line. */
export async function expectRoomForAFinger(page: Page) {
  if (page.viewportSize()!.width >= 640) return;
  const small = await page.locator("a, button, select, summary, textarea, input").evaluateAll((controls) =>
    controls.flatMap((control) => {
      const target = control.matches("input") ? (control.closest("label") ?? control) : control;
      const { width, height } = target.getBoundingClientRect();
      const isExempt = !target.checkVisibility() || getComputedStyle(target).display === "inline";
      return isExempt || Math.min(width, height) > 43.5 ? [] : [`${width}×${height}: ${target.outerHTML}`];
    }),
  );
  expect(small).toEqual([]);
}

export const button = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole("button", { name, exact: true });

export function policyWith(permissions: object, more: Partial<ClaudePolicy> = {}): ClaudePolicy {
  const policy = newClaudePolicy("Team");
  const context = { ...policy.context, mode: "default" as const };
  return { ...policy, context, settings: { project: formatJson({ permissions }) }, ...more };
}

export async function expectVerdict(
  page: Page,
  command: string,
  decision: "Allow" | "Ask" | "Deny" | "Classifier",
) {
  await commandBox(page).fill(command);
  await expect(verdict(page)).toHaveText(new RegExp(`^${decision}`));
}

export async function expectSaved(page: Page) {
  await expect(page.getByRole("contentinfo")).toContainText("Saved in this browser");
}

/** Opens the import dialog and picks these files in it. */
export async function pickFiles(page: Page, files: Record<string, string | Buffer>) {
  await button(page, "Import").click();
  const picked = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "application/json",
    buffer: Buffer.from(content),
  }));
  await dialog(page).locator("input[type=file]").setInputFiles(picked);
}

/** Drops files on an element, as from a file manager. */
export async function dropFiles(target: Locator, files: Record<string, string>) {
  const dataTransfer = await target.page().evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await target.dispatchEvent("drop", { dataTransfer });
}

export const messages = (page: Page): Locator => page.getByRole("complementary", { name: "Messages" });

export const expectFocusInContent = (page: Page) =>
  expect(page.locator("main:focus-within, header :focus")).toBeAttached();

/** `source` answers the dialog's question about one file. */
export async function confirmImport(page: Page, source?: string) {
  if (source) await dialog(page).getByRole("combobox", { name: "Source of" }).selectOption(source);
  await button(dialog(page), "Import").click();
  await expect(messages(page)).toContainText(/Imported|Opened/);
}

/** Presses a button, and returns the text of the file that it downloads. */
export async function downloadFrom(control: Locator) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8");
}

export async function exportedSettings(page: Page) {
  await button(page, "Export").click();
  const text = await downloadFrom(button(dialog(page), "Download"));
  await page.keyboard.press("Escape");
  return text;
}

export async function sharedLink(page: Page) {
  await button(page, "Share").click();
  return dialog(page).getByRole("textbox", { name: "Link" }).inputValue();
}
