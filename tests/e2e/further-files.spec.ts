import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { PRIVATE, scratchMachine } from "../support/machine";
import { installWhyask } from "../support/terminal";
import { expectAccessible, expectVerdict, goToScreen } from "./support/app";
import { expect, test } from "./support/test";

test("the page judges by a second local file and a symbolic link, and lists that file's rules without a way to edit them", async ({
  page,
}) => {
  const installed = await installWhyask();
  installed.serveSite(resolve("out"));
  const machine = scratchMachine(installed.program);
  try {
    machine.write(".claude/settings.json", { permissions: { defaultMode: "default" } });
    machine.write("api/.claude/settings.local.json", { permissions: { allow: ["Bash(make *)"] } });
    const permissions = { ask: ["Bash(make deploy *)"], deny: ["Read(./secret)"] };
    machine.write("api/sub/.claude/settings.local.json", { env: { TOKEN: PRIVATE }, permissions });
    symlinkSync("secret", join(machine.home, "api/sub/notes"));
    await page.goto((await machine.open("api/sub")).link.href);
    await expect(page.getByRole("contentinfo")).toContainText("Your files");

    await expectVerdict(page, "cat notes", "Deny");
    await expectVerdict(page, "make deploy", "Ask");
    await expect(page.getByRole("main")).toContainText("sub/.claude/settings.local.json, line 7");
    await goToScreen(page, "Rules");
    const rules = page.getByRole("list", { name: /^Rules in .*sub/ });
    await expect(rules.getByRole("listitem")).toHaveText([/Read\(\.\/secret\)/, /Bash\(make deploy \*\)/]);
    await expect(rules.getByRole("button")).toHaveCount(0);
    await expectAccessible(page);
  } finally {
    machine.remove();
    installed.remove();
  }
});
