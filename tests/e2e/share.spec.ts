import { createHash } from "node:crypto";
import { decodeLink, encodeLink } from "@/lib/formats/link";
import {
  button,
  dialog,
  downloadFrom,
  expectSaved,
  expectVerdict,
  goToScreen,
  openWith,
  policyWith,
  sharedLink,
  verdict,
} from "./support/app";
import { expect, test } from "./support/test";
import { bashCall } from "@/lib/trace/call";

const theirLink = () =>
  encodeLink({
    policy: policyWith({ allow: ["Bash(tool *)"] }, { name: "Theirs" }),
    call: bashCall("tool run"),
  });

test("a link is a preview that is compared with local work and never replaces it", async ({ page }) => {
  await openWith(page, policyWith({ deny: ["Bash(tool *)"] }));
  await page.goto(`./${await theirLink()}`);
  await expect(verdict(page)).toHaveText(/^Allow.*Bash\(tool \*\)/);
  await button(page, "Save as test").click();
  // As if the person had moved on before Next.js learned of the pasted address.
  await page.evaluate(() => History.prototype.replaceState.call(history, null, ""));
  // Away from the link's address, the preview and its edit outlast a reload, and then Back.
  await goToScreen(page, "Tests 1/1");
  await page.reload();
  await expect(page.getByRole("main")).toContainText("a shared policy, with your edits");
  await page.goBack();
  await expect(button(page, "Has a test")).toBeVisible();
  await button(page, "Compare with mine").click();
  await expect(dialog(page)).toContainText(/looser/i);
  await page.keyboard.press("Escape");
  await button(page, "Close the preview").click();
  await expectSaved(page);
  await page.reload();
  await expectVerdict(page, "tool run", "Deny");
  await button(page, "Policies").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText([/^Team/]);
});

test("a link leaves out env and hooks, and the dialog warns of a credential", async ({ page }) => {
  const settings = JSON.stringify({
    env: { KEY: "private-value" },
    hooks: { Stop: [{ hooks: [{ type: "command", command: "private-command" }] }] },
    permissions: { allow: [`Bash(GH_TOKEN=ghp_${"a1".repeat(18)} gh *)`] },
  });
  await openWith(page, policyWith({}, { settings: { project: settings } }));
  const shared = await decodeLink(new URL(await sharedLink(page)).hash);
  expect(JSON.stringify(shared)).not.toContain("private");
  await expect(dialog(page).getByRole("alert")).toContainText("a GitHub token in a rule");
  await expect(dialog(page).getByRole("list", { name: "What stays here" })).toContainText("env, hooks");
});

test("a long link gets a warning, and a file that leaves out the same", async ({ page }) => {
  const allow = Array.from(
    { length: 400 },
    (_, index) => `Bash(tool ${createHash("sha1").update(`${index}`).digest("hex")})`,
  );
  await openWith(
    page,
    policyWith(
      {},
      { settings: { project: JSON.stringify({ env: { KEY: "private" }, permissions: { allow } }) } },
    ),
  );
  await sharedLink(page);
  await expect(dialog(page)).toContainText("longer than 8,000 characters");
  const file = await downloadFrom(button(page, "Download the policy file"));
  expect(file).toContain(allow.at(-1));
  expect(file).not.toContain("private");
});

const SPOILERS = {
  "cut off": (link: string) => link.slice(0, -20),
  damaged: (link: string) => `${link.slice(0, -20)}${"A".repeat(20)}`,
  "newer whyask": (link: string) => link.replace("=1.", "=9."),
};

for (const [cause, spoil] of Object.entries(SPOILERS))
  test(`a bad link names the cause (${cause}), and the app still works`, async ({ page }) => {
    await page.goto(`./${spoil(await theirLink())}`);
    await expect(page.getByRole("main").getByRole("alert")).toContainText(cause);
    await expectVerdict(page, "ls", "Allow");
  });
