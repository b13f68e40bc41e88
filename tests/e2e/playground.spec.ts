import type { Page } from "@playwright/test";
import { formatJson } from "@/lib/policy/json";
import {
  button,
  commandBox,
  dialog,
  expectFocusInContent,
  expectVerdict,
  openWith,
  policyWith,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";

const list = (page: Page, name: string) => page.getByRole("list", { name }).getByRole("listitem");
const pick = (page: Page, name: string, value: string) =>
  page.getByRole("combobox", { name }).selectOption(value);
const openOptions = (page: Page) => page.getByRole("button", { name: "Options" }).click();

test("a first visit shows an allow for gh api losing to an ask", async ({ page }) => {
  await page.goto("./");
  await expect(commandBox(page)).toHaveValue(/^gh api -X GET/);
  await expect(verdict(page)).toHaveText(
    /^Ask.*Bash\(gh api \* -f \*\).*project settings, line \d+.*prefix tier/,
  );
  await expect(list(page, "Rules that lost")).toHaveText([/Bash\(gh api:\*\).*ask rules are checked first/]);
  await expect(list(page, "Parts")).toHaveText([/gh api.*ask/, /jq.*allow/]);
  await expect(list(page, "Parts").first().locator("mark")).toHaveText(["gh api", "-f"]);
  await expect(list(page, "Order of checks").filter({ hasText: "decided here" })).toContainText(
    "Bash(gh api * -f *)",
  );
  await expect(list(page, "Order of checks").filter({ hasText: "lost to 5" })).toContainText(
    "Bash(gh api:*)",
  );
});

test("the verdict follows each keystroke", async ({ page }) => {
  await openWith(page, policyWith({ allow: ["Bash(tool *)"], deny: ["Bash(tool rm *)"] }));
  await expectVerdict(page, "tool r", "Allow");
  await commandBox(page).press("m");
  await expect(verdict(page)).toHaveText(/^Deny/);
});

test("the examples show a near miss, a wrapper, and a prompt that no rule caused", async ({ page }) => {
  await page.goto("./");
  await button(page, "A near miss").click();
  await expect(list(page, "Near misses").first()).toContainText("Bash(git add:*)");
  await button(page, "A wrapper is looked through").click();
  await expect(list(page, "Parts")).toContainText("looked through timeout 60");
  await button(page, "No pattern covers a variable").click();
  await expect(verdict(page)).toHaveText(/^Ask.*No (wildcard )?rule/);
});

test("every reason to prompt is marked in the text, and can be looked up", async ({ page }) => {
  await openWith(page, policyWith({ allow: ["Bash(git *)", "Bash(head *)"] }));
  await expectVerdict(page, "git add $X && (git status | head)", "Ask");
  const panel = page.locator("section", { has: page.getByRole("list", { name: "Reasons" }) });
  await expect(panel.locator("code").first()).toHaveText(/^git add \$X1 && \(git status \| head\)2$/);
  await expect(list(page, "Reasons")).toHaveText([/\$X/, /parentheses/]);
  await expect(list(page, "Parts")).toHaveText([/ask/, /ask/, /ask/]);
  await list(page, "Reasons").nth(1).getByRole("link").click();
  await expect(page.getByRole("heading", { name: "claude: group" })).toBeInViewport();
  await page.goBack();
  await expect(commandBox(page)).toHaveValue("git add $X && (git status | head)");
});

test("a rule that does nothing for the call is in the answer, and is not green beside it", async ({
  page,
}) => {
  await openWith(page, policyWith({ allow: ["Bash(npm run:*)", "Write(notes.md)"] }));
  const related = page.getByRole("button", { name: /^Edit allow/ });
  await pick(page, "Mode", "auto");
  await expectVerdict(page, "npm run lint", "Classifier");
  await expect(verdict(page)).toHaveText(
    /Bash\(npm run:\*\).*auto mode suspends it.*Bash\(npm run lint\).*makes it run/,
  );
  await expect(related).toHaveText([/matches, not in force/]);
  await expect(related.locator("[data-tone=allow]")).toHaveCount(0);

  await pick(page, "Mode", "default");
  await pick(page, "Tool", "Write");
  await expect(verdict(page)).toHaveText(/^Ask.*Write\(notes.md\).*Write Edit\(notes.md\) instead/);
  await expect(related).toHaveText([/Write\(notes.md\).*never fires/]);
});

test("picking a part shows that part's order of checks", async ({ page }) => {
  await page.goto("./");
  await list(page, "Parts").last().getByRole("button").click();
  await expect(page.getByRole("heading", { name: "Order of checks for part 2" })).toBeVisible();
  await expect(list(page, "Order of checks").filter({ hasText: "decided here" })).toContainText("Bash(jq *)");
});

test("every tool in the picker is judged", async ({ page }) => {
  const deny = [
    "Read(.env)",
    "Edit(.env)",
    "WebFetch(domain:example.com)",
    "mcp__github",
    "Agent(Explore)",
    "Agent(model:opus)",
  ];
  await openWith(page, policyWith({ deny }));
  for (const [tool, rule] of Object.entries({
    Read: "Read(.env)",
    Edit: ".env)",
    Write: ".env)",
    WebFetch: "example.com",
    MCP: "mcp__github",
    Other: "Agent(Explore)",
  })) {
    await pick(page, "Tool", tool);
    await expect(verdict(page)).toHaveText(/^Deny/);
    await expect(verdict(page)).toContainText(rule);
  }
  await page.getByRole("textbox", { name: "Agent type" }).fill("Plan");
  await expect(verdict(page)).toHaveText(/^Allow/);
  await openOptions(page);
  await page.getByRole("textbox", { name: "Other input" }).fill('{"model": "opus"}');
  await expect(verdict(page)).toContainText("Agent(model:opus)");
});

test("the mode in force is on screen, and a silent downgrade is said aloud", async ({ page }) => {
  await openWith(page, policyWith({ defaultMode: "auto" }));
  await expectVerdict(page, "tool run", "Ask");
  await pick(page, "Mode", "");
  await expect(page.getByRole("contentinfo")).toContainText("Mode in force: auto");
  await expect(verdict(page)).toHaveText(/^Classifier/);
  await openOptions(page);
  await pick(page, "Claude Code runs", "headless");
  await expect(page.getByRole("contentinfo")).toContainText("Mode in force: default");
  await expect(verdict(page)).toHaveText(/^Ask.*project settings ask for auto mode/);
  await pick(page, "Mode", "auto");
  await page.getByRole("checkbox", { name: "Auto mode is unavailable" }).check();
  await expect(verdict(page)).toHaveText(/^Ask.*circuit breaker/);
});

test("a PreToolUse allow beats an ask rule only with the early behaviour", async ({ page }) => {
  await openWith(page, policyWith({ ask: ["Bash(tool *)"] }));
  await openOptions(page);
  await pick(page, "PreToolUse", "allow");
  await expectVerdict(page, "tool run", "Ask");
  await page.getByRole("checkbox", { name: "Early behaviour" }).check();
  await expect(verdict(page)).toHaveText(/^Allow/);
  await pick(page, "PreToolUse", "");
  await pick(page, "PermissionRequest", "deny");
  await expect(verdict(page)).toHaveText(/^Deny/);
});

test("trust and the working directory change the verdict, and imported hooks are listed", async ({
  page,
}) => {
  const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "./guard.sh" }] }] };
  await openWith(
    page,
    policyWith(
      {},
      { settings: { project: formatJson({ permissions: { allow: ["Bash(tool *)"] }, hooks }) } },
    ),
  );
  await openOptions(page);
  await expect(list(page, "Hooks in these settings")).toHaveText([/PreToolUse · Bash.*guard\.sh/]);
  await expectVerdict(page, "cat /srv/app/notes", "Ask");
  await page.getByRole("textbox", { name: "Working directory" }).fill("/srv/app/");
  await expect(verdict(page)).toHaveText(/^Allow/);
  await expectVerdict(page, "tool run", "Allow");
  await page.getByRole("checkbox", { name: "not trusted" }).check();
  await expect(verdict(page)).toHaveText(/^Ask/);
});

test("the list view keeps a heredoc whole, and a row opens its trace", async ({ page }) => {
  await openWith(page, policyWith({ deny: ["Bash(sudo *)"] }));
  await page.getByRole("radio", { name: "List" }).check();
  await commandBox(page).fill("ls\ntool <<'EOF'\nsudo reboot\nEOF\n\nsudo reboot\n");
  await expect(list(page, "Verdicts")).toHaveText([
    /^allow\s*ls/,
    /^ask\s*tool <<'EOF'\s+sudo reboot\s+EOF/,
    /^deny\s*sudo reboot/,
  ]);
  await list(page, "Verdicts").last().getByRole("link").click();
  await expect(commandBox(page)).toHaveValue("sudo reboot");
  await expect(verdict(page)).toHaveText(/^Deny/);
});

test("a rule added or changed in the playground decides at once", async ({ page }) => {
  await openWith(page, policyWith({}));
  await expectVerdict(page, "tool run --fast", "Ask");
  await button(page, "Add a rule").click();
  await button(dialog(page), "Save the rule").click();
  await expect(verdict(page)).toHaveText(/^Allow.*Bash\(tool run \*\)/);
  await page.getByRole("button", { name: "Edit allow Bash(tool run *)" }).click();
  await dialog(page).getByRole("radio", { name: "deny" }).check();
  await button(dialog(page), "Save the rule").click();
  await expect(verdict(page)).toHaveText(/^Deny/);
});

test("a pasted command's final line break is dropped", async ({ page }) => {
  await openWith(page, policyWith({}));
  await expectVerdict(page, "ls\npwd", "Ask");
  await expectVerdict(page, "ls\n", "Allow");
});

test("a half-typed command gets a note, and one past the limit a refusal", async ({ page }) => {
  await openWith(page, policyWith({}));
  await commandBox(page).fill("echo 'half");
  await expect(verdict(page)).toHaveText(/^Ask.*incomplete/i);
  await commandBox(page).fill(`echo ${"x".repeat(100_000)}`);
  await expect(verdict(page)).toHaveText("This command is longer than the limit of 100 kB.");
});

test("markup stays text, and invisible characters are spelt out", async ({ page }) => {
  await openWith(
    page,
    policyWith({ deny: ["Bash(tool <b>\u202E*)", 'Bash(tool "<img src=x>" *)', "Bash(tool a\u202E*)"] }),
  );
  await expectVerdict(page, "tool a\u202Eb", "Deny");
  await expect(verdict(page)).toContainText("Bash(tool a‹U+202E›*)");
  await expect(page.getByRole("main")).toContainText("cannot be seen: tool a‹U+202E›b");
  await expect(page.getByRole("main")).toContainText("<img src=x>");
  await expect(page.locator("main img, main b")).toHaveCount(0);
});

test("the builder warns when a new allow would lose to an ask", async ({ page }) => {
  await page.goto("./");
  await button(page, "Add a rule").click();
  await expect(dialog(page)).toContainText(/the sample still gets ask.*Bash\(gh api \* -f \*\)/);
});

test("what was typed outlasts a change of tool, a look at a row, and a reload", async ({ page }) => {
  await page.goto("./");
  const tool = page.getByRole("combobox", { name: "Tool" });
  await commandBox(page).fill("make all");
  await tool.selectOption("WebFetch");
  await page.reload();
  await tool.selectOption("Bash");
  await expect(commandBox(page)).toHaveValue("make all");

  await page.getByRole("radio", { name: "List" }).check();
  await commandBox(page).fill("ls\npwd");
  await page.reload();
  await page.getByRole("link", { name: "pwd" }).press("Enter");
  await expect(commandBox(page)).toHaveValue("pwd");
  await expectFocusInContent(page);
  await page.goBack();
  await expect(commandBox(page)).toHaveValue("ls\npwd");
});

test("PowerShell is in the tool picker, and a deny reaches a nested command", async ({ page }) => {
  await openWith(
    page,
    policyWith({ allow: ["PowerShell(npm test *)"], deny: ["PowerShell(Remove-Item *)"] }),
  );
  await pick(page, "Tool", "PowerShell");
  await expect(verdict(page)).toHaveText(/^Allow/);
  await expectVerdict(page, "npm test $(del -Recurse src)", "Deny");
  await expect(list(page, "Parts")).toHaveCount(2);
  await expect(list(page, "Other spellings").first()).toBeVisible();
});
