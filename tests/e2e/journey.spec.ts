import {
  button,
  commandBox,
  dialog,
  downloadFrom,
  expectSaved,
  expectVerdict,
  exportedSettings,
  goToScreen,
  openWith,
  policyWith,
  sharedLink,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

test("a policy is built from nothing, tested, reloaded, exported and shared, all on one origin", async ({
  page,
  teammate,
  origins,
  baseURL,
}) => {
  await page.goto("./");
  await button(page, "Policies").click();
  await button(page, "New Claude Code policy").click();

  await goToScreen(page, "Tests");
  await button(page, "Add a test").click();
  await dialog(page).getByRole("textbox", { name: "Command" }).fill("make test");
  // The draft outlasts Back.
  await page.goBack();
  await expect(verdict(page)).toBeAttached();
  await page.goForward();
  await button(page, "Save the test").click();
  const row = page.getByRole("list", { name: "Tests" }).getByRole("listitem");
  await expect(row).toHaveText(/^fail/);

  await row.getByRole("link").click();
  await expect(commandBox(page)).toHaveValue("make test");
  await button(page, "Add a rule").click();
  await button(page, "Save the rule").click();
  await expect(verdict(page)).toHaveText(/^Allow/);
  await goToScreen(page, "Tests");
  await expect(row).toHaveText(/^pass/);

  await expectSaved(page);
  await page.reload();
  await expect(row).toHaveText(/^pass/);
  for (const screen of ["Rules", "Findings", "Replay", "History", "Playground"])
    await goToScreen(page, screen);
  expect(JSON.parse(await exportedSettings(page))).toEqual({ permissions: { allow: ["Bash(make test)"] } });

  await teammate.goto(await sharedLink(page));
  await expect(commandBox(teammate)).toHaveValue("make test");
  await expect(verdict(teammate)).toHaveText((await verdict(page).textContent()) ?? "");
  await button(teammate, "Save a copy").click();
  await expectSaved(teammate);
  await teammate.reload();
  await goToScreen(teammate, "Tests 1/1");
  await expectSaved(teammate);
  expect([...origins]).toEqual([new URL(baseURL ?? "").origin]);
});

test("a verdict and its other spellings become tests in one click each", async ({ page }) => {
  await openWith(page, policyWith({ allow: ["Bash"], ask: ["Bash(git push *)"] }));
  await expectVerdict(page, "git push origin", "Ask");
  await button(page, "Save as test").click();
  const hole = page.getByRole("list", { name: "Other spellings" }).getByRole("listitem").first();
  await expect(hole).toContainText("allow");
  await hole.getByRole("button", { name: "add a test that expects ask" }).click();
  await goToScreen(page, "Tests");
  await expect(page.getByRole("list", { name: "Tests" }).getByRole("listitem")).toHaveText([
    /^fail/,
    /^pass\s*git push origin/,
  ]);
});

test("the policy file and the trace are exported too", async ({ page }) => {
  await page.goto("./");
  await button(page, "Export").click();
  await expect(dialog(page)).toContainText(".claude/settings.json");
  await dialog(page).getByRole("radio", { name: "Policy file" }).check();
  expect(JSON.parse(await downloadFrom(button(page, "Download"))).tests).toHaveLength(3);
  await dialog(page).getByRole("radio", { name: "Trace as Markdown" }).check();
  expect(await downloadFrom(button(page, "Download"))).toContain("`Bash(gh api * -f *)`");
});
