import type { Page } from "@playwright/test";
import { newHarnessPolicy } from "@/lib/engines/harness/policy";
import { expandTemplate } from "@/lib/policy/template";
import { bashCall } from "@/lib/trace/call";
import {
  button,
  commandBox,
  dialog,
  dropFiles,
  expectRoomForAFinger,
  expectSaved,
  expectAccessible,
  expectVerdict,
  exportedSettings,
  goToScreen,
  openWith,
  policyWith,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

const READ = "gh api -X GET search/issues -f q=bug";
const WRITE = "gh api repos/a/b/issues -f x=y";
const GH_API = { allow: ["Bash(gh api:*)"], ask: ["Bash(gh api * -f *)"] };
const MESSY = {
  allow: ["Bash(gh pr view *)", "Bash(gh run list)", "Bash(ship *)", "Bash(ship test)", "Bash(python *)"],
  ask: ["Bash(gh *)"],
  deny: ["Write(.env)"],
};

const group = (page: Page, name: RegExp) => page.getByRole("region", { name });
const fixes = (page: Page) =>
  page.locator("section", { has: page.getByRole("heading", { name: "Change the verdict" }) });
const findingsLink = (page: Page) => page.getByRole("link", { name: /^Findings/ });
const permissionsOf = async (page: Page) => JSON.parse(await exportedSettings(page)).permissions;

test("findings are ranked and grouped, counted in the navigation, and open their examples", async ({
  page,
}) => {
  await openWith(page, policyWith(MESSY), "findings/");
  await expect(page.getByRole("region").getByRole("heading", { level: 3 })).toHaveText([
    /always lose to the ask rule Bash\(gh \*\) 2/,
    /protect nothing/,
    /let something risky run/,
    /auto mode suspends/,
    /makes unnecessary/,
  ]);
  await expect(findingsLink(page)).toContainText("6");
  await expectAccessible(page);

  await group(page, /auto mode suspends/)
    .getByRole("link", { name: /python/ })
    .click();
  await expect(commandBox(page)).toHaveValue(/^python /);
  await expect(verdict(page)).toHaveText(/^Classifier/);
});

test("clean up shows its proof, removes only what changes nothing, and can be undone", async ({ page }) => {
  await openWith(page, policyWith(MESSY), "findings/");
  await expect(findingsLink(page)).toHaveText(/\D6$/);
  await button(page, "Clean up 3 rules").click();
  await expect(dialog(page)).toContainText("Proved: nothing new runs unasked.");
  await expect(dialog(page).getByRole("region", { name: "Stricter" })).toHaveCount(0);
  await expectAccessible(page);
  await button(dialog(page), "Apply").click();
  await expect(group(page, /always lose/)).toHaveCount(0);
  await expect(findingsLink(page)).toHaveText(/\D3$/);
  expect(await permissionsOf(page)).toEqual({ ...MESSY, allow: ["Bash(ship *)", "Bash(python *)"] });

  await goToScreen(page, "History");
  await expect(page.getByText("Remove 3 rules without changing any decision").first()).toBeVisible();
  await page.keyboard.press("Control+z");
  expect(await permissionsOf(page)).toEqual(MESSY);
});

test("the ask that shadows a group can be removed, after a look at what then runs", async ({ page }) => {
  await openWith(page, policyWith(MESSY), "findings/");
  await button(page, "Remove the ask rule…").click();
  await expect(dialog(page).getByRole("region", { name: "Looser" })).toContainText("gh pr view");
  await button(dialog(page), "Apply").click();
  await expect(group(page, /always lose/)).toHaveCount(0);
  expect(await permissionsOf(page)).toEqual({
    ...MESSY,
    ask: ["--jq*env*", "--jq*$ENV*", "-q*env*", "-q*$ENV*"].map((filter) => `Bash(gh pr* ${filter})`),
  });
});

test("a finding is marked on its rule, and its fix corrects the rule", async ({ page }) => {
  await openWith(page, policyWith({ deny: ["Write(.env)"] }), "rules/");
  await expect(page.getByText("never fires", { exact: true })).toBeVisible();
  await button(page, "Write(.env)").click();
  await expect(dialog(page).getByRole("list", { name: "Findings" })).toContainText("Write Edit(.env).");
  await page.keyboard.press("Escape");

  await goToScreen(page, "Findings");
  await button(page, "Correct the rule…").click();
  await expect(dialog(page).getByRole("region", { name: "Stricter" })).toContainText(".env");
  await button(dialog(page), "Apply").click();
  await expect(page.getByText("No findings")).toBeVisible();
  await expectAccessible(page);
});

test("two files are compared, and the anchored gh api ask shows the POST that now runs", async ({ page }) => {
  const anchored = { ...GH_API, ask: expandTemplate("Bash(gh api {,/}{repos,orgs,user}* -f *)") };
  await openWith(page, policyWith({}), "findings/");
  await button(page, "Compare two files").click();
  const buffer = Buffer.from(JSON.stringify({ permissions: GH_API }));
  await dialog(page)
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name: "old.json", mimeType: "", buffer });
  await dropFiles(button(page, "Choose the new file"), {
    "new.json": JSON.stringify({ permissions: anchored }),
  });
  await expect(dialog(page)).toContainText("Some calls now run unasked.");
  await expectAccessible(page);
  await dialog(page)
    .getByRole("link", { name: /^gh api -X POST repos/ })
    .first()
    .click();
  await expect(commandBox(page)).toHaveValue(/^gh api -X POST repos/);
  // The open policy has no rule, and would ask.
  await expect(verdict(page)).toHaveText(/^Allow/);
  await expect(page.getByRole("main")).toContainText("a preview of the new side of the comparison");
  await page.goBack();
  await expectSaved(page);
  await page.reload();
  await expect(dialog(page)).toContainText(/old\.json.*new\.json.*Some calls now run unasked/);

  // This loosening shows only in the mode that the files ask for, and its example opens there.
  const inAcceptEdits = (ask: string[]) =>
    JSON.stringify({ permissions: { defaultMode: "acceptEdits", ask } });
  await dropFiles(dialog(page), { "a.json": inAcceptEdits(["Bash(rm *)"]), "b.json": inAcceptEdits([]) });
  await dialog(page)
    .getByRole("region", { name: "Looser" })
    .getByRole("link", { name: /^rm / })
    .first()
    .click();
  await expect(verdict(page)).toHaveText(/^Allow/);
  await expect(page.getByRole("contentinfo")).toContainText("acceptEdits");
});

test("files that are not settings are not compared, and never imported in their place", async ({ page }) => {
  await openWith(page, policyWith({ deny: ["Bash(tool *)"] }), "findings/");
  await button(page, "Compare two files").click();
  const manifest = '{"name": "app", "version": "1.0.0"}';
  await dropFiles(dialog(page), { "package.json": manifest, "copy.json": manifest });
  await expect(dialog(page).getByRole("alert")).toHaveText([
    /package\.json is not a Claude Code settings file/,
    /copy\.json is not a Claude Code settings file/,
  ]);
  await expect(dialog(page)).toContainText("Choose both files");
  await page.keyboard.press("Escape");
  expect(await permissionsOf(page)).toEqual({ deny: ["Bash(tool *)"] });
});

test("History shows a loosening that the mode in force hides, and opens it in its mode", async ({ page }) => {
  await openWith(page, policyWith({ defaultMode: "acceptEdits", ask: ["Bash(rm *)"] }), "history/");
  await button(page, "Take a checkpoint").click();
  await goToScreen(page, "Rules");
  await button(page, "Bash(rm *)").press("Delete");
  await goToScreen(page, "History");
  await expect(page.getByRole("contentinfo")).toContainText("Mode in force: default");
  await expect(group(page, /Looser/)).toContainText("(in acceptEdits mode)");
  await group(page, /Looser/)
    .getByRole("link", { name: /^rm / })
    .first()
    .click();
  await expect(verdict(page)).toHaveText(/^Allow/);
  await expect(page.getByRole("contentinfo")).toContainText("Mode in force: acceptEdits");
});

test("an allow that lost to an ask is fixed by narrowing the ask", async ({ page }) => {
  await openWith(page, policyWith(GH_API, { tests: [{ call: bashCall(WRITE), expect: "ask" }] }));
  await expectVerdict(page, READ, "Ask");
  await button(page, "Other fixes (1)").click();
  await expect(fixes(page)).toContainText("Bash(gh api -X GET search/*)");
  await expect(fixes(page)).toContainText(
    /Narrow the ask rule.*a family of \d+ rules.*The policy's one test passes/,
  );
  await expectAccessible(page);
  await button(page, "Review change").first().click();
  await expect(dialog(page).getByRole("region", { name: "Looser" })).toContainText(
    "gh api -X GET search/issues",
  );
  await button(dialog(page), "Apply").click();
  await expect(verdict(page)).toHaveText(/^Allow/);
  await expectVerdict(page, "gh api repos/other/app/pulls -f title=x", "Ask");
});

test("a command is blocked from its trace, and one that no rule can help gets a spelling", async ({
  page,
}) => {
  await openWith(page, policyWith({ allow: ["Bash(make *)"] }));
  await expectVerdict(page, "make deploy", "Allow");
  await page.getByRole("radio", { name: "Block this" }).check();
  await expect(fixes(page)).toContainText("deny Bash(make deploy)");
  await button(page, "Review change").click();
  await button(dialog(page), "Apply").click();
  await expect(verdict(page)).toHaveText(/^Deny/);
  // The panel follows the verdict only at a pause. Until then it offers the goals of the one before.
  await expect(page.getByRole("radio", { name: "Block this" })).toHaveCount(0);

  await expectVerdict(page, "make build &", "Ask");
  await expect(page.getByRole("radio", { name: "Block this" })).toBeAttached();
  await page.getByRole("radio", { name: "Make this run" }).check();
  await expect(fixes(page)).toContainText("No rule can help.");
  await fixes(page).getByRole("link", { name: "make build" }).click();
  await expect(verdict(page)).toHaveText(/^Allow/);
});

test("an exception is added with a warning, shows in the trace, and exports as a hook", async ({ page }) => {
  await openWith(page, policyWith(GH_API), "rules/");
  const pattern = page.getByRole("textbox", { name: "Except when this matches" });
  await pattern.fill("gh api -X GET *");
  await button(page, "Add exception").click();
  await expect(page.getByRole("alert").filter({ hasText: "A rule is Tool or" })).toBeVisible();
  await pattern.fill("Bash(gh api -X GET *)");
  await button(page, "Add exception").click();
  await expect(dialog(page)).toContainText("only as tight as its pattern");
  await expect(dialog(page)).toContainText(/It includes \d+ ask rules/);
  await button(dialog(page), "Apply").click();
  await expect(pattern).toHaveValue("");
  await expectAccessible(page);
  expect(JSON.parse(await exportedSettings(page)).hooks.PermissionRequest[0].hooks[0].command).toContain(
    "whyask hook",
  );

  await goToScreen(page, "Playground");
  await expectVerdict(page, READ, "Allow");
  await expect(verdict(page)).toContainText("Its exception Bash(gh api -X GET *) matches too");
  await expectVerdict(page, `${READ} > out.json`, "Ask");
  await expectVerdict(page, `${WRITE.replace("api", "api -X GET")} -X POST`, "Ask");

  await goToScreen(page, "Rules");
  await page.getByRole("button", { name: /^Remove the exception/ }).click();
  await expect(page.getByRole("list", { name: "Exceptions" })).toHaveCount(0);
});

test("a harness policy has findings and fixes too", async ({ page }) => {
  const policy = newHarnessPolicy();
  await openWith(page, { ...policy, harness: { ...policy.harness, allowlist: ["pytest"] } }, "findings/");
  await expect(group(page, /broader than they look/)).toContainText("sh script.sh pytest");
  await goToScreen(page, "Playground");
  await expectVerdict(page, "npm install", "Ask");
  await expect(fixes(page)).toContainText("^npm install$");
  await button(page, "Review change").click();
  await button(dialog(page), "Apply").click();
  await expect(verdict(page)).toHaveText(/^Allow/);
});

test("the playground answers while a worker is still busy with the findings", async ({ page }) => {
  const patterns = (word: string) =>
    Array.from({ length: 4000 }, (_, index) => `Bash(zork * ${word}${index} *)`);
  await openWith(page, policyWith({ allow: patterns("a"), ask: patterns("b") }));
  await expectVerdict(page, "zork x a7 y", "Allow");
  await expectVerdict(page, "zork x b7 y", "Ask");
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  await goToScreen(page, "Findings");
  await expect(group(page, /Not every rule was checked/)).toBeVisible({ timeout: 90_000 });
});

test("the findings fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 800 });
  await openWith(page, policyWith(MESSY), "findings/");
  await expect(group(page, /always lose/)).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await expectRoomForAFinger(page);
  await button(page, "Clean up 3 rules").click();
  await expect(dialog(page)).toContainText("Proved");
  await expectRoomForAFinger(page);
  await page.keyboard.press("Escape");
  await button(page, "Compare two files").click();
  await dropFiles(dialog(page), { "a.json": JSON.stringify({ permissions: MESSY }), "b.json": "{}" });
  await expect(group(page, /Stricter/)).toBeVisible();
  await expectRoomForAFinger(page);
});
