// Retakes the pictures of the docs from the built site: npm run screenshot
import { resolve } from "node:path";
import { chromium, type Locator, type Page } from "@playwright/test";
import { button, commandBox, dialog, openWith, policyWith } from "../tests/e2e/support/app";
import { findChromium } from "../tests/e2e/support/browsers";
import { host } from "../tests/e2e/support/host";
import { scratchMachine } from "../tests/support/machine";
import { installWhyask } from "../tests/support/terminal";

interface Picture {
  readonly height: number;
  /** Brings the page into the state to show, and returns the element to show, if not the whole window. */
  prepare(page: Page): Promise<Locator | void>;
}

const WIDTH = 1280;

const installed = await installWhyask();
installed.serveSite(resolve("out"));
const machine = scratchMachine(installed.program);

/** Each picture has the settings of the guide that shows it. */
const SHADOWED = { ask: ["Bash(gh *)"], allow: ["Bash(gh pr view *)", "Bash(npm test *)"] };
const UNTIDY = {
  deny: ["Write(secrets/**)"],
  ask: ["Bash(gh *)"],
  allow: ["Bash(gh pr diff *)", "Bash(npm test *)", "Bash(npm test -- --watch=false)"],
};
const PUSHES = {
  allow: ["Bash(git push *)", "Bash(npm test)"],
  ask: ["Bash(git push --force *)", "Bash(git push -f *)"],
};

async function trace(page: Page, permissions: object, command: string): Promise<void> {
  await openWith(page, policyWith(permissions));
  await commandBox(page).fill(command);
  await commandBox(page).blur();
  await page.getByRole("button", { name: "Review" }).first().waitFor();
}

const PICTURES: Record<string, Picture> = {
  playground: { height: 1140, prepare: (page) => trace(page, SHADOWED, "npm test && gh pr view 12") },
  open: {
    height: 760,
    async prepare(page) {
      machine.write("api/.claude/settings.json", { permissions: SHADOWED });
      const session = machine.session("api");
      for (const command of ["git push origin main", "cargo check"]) session.made(command);
      session.propose("gh pr view 12");
      await page.goto((await machine.open("api")).link.href);
      await button(page, "Review change").waitFor();
    },
  },
  fix: {
    height: 1000,
    async prepare(page) {
      await trace(page, { allow: ["Bash(cargo build *)"] }, "cargo test");
      await page.getByRole("button", { name: "Review" }).first().click();
      await dialog(page).getByRole("region", { name: "Looser" }).waitFor();
      return dialog(page);
    },
  },
  findings: {
    height: 1240,
    async prepare(page) {
      await openWith(page, policyWith(UNTIDY), "findings/");
      await page.getByRole("button", { name: "Clean up" }).waitFor();
    },
  },
  guarantees: {
    height: 800,
    async prepare(page) {
      await openWith(page, policyWith(PUSHES), "findings/");
      await page.getByText("Beyond rules").waitFor();
    },
  },
  replay: {
    height: 1100,
    async prepare(page) {
      await page.goto("replay/");
      await button(page, "Try the sample").click();
      await page.getByRole("list", { name: "The plan" }).waitFor();
      await page.getByText("The classifier gets").waitFor();
    },
  },
  share: {
    height: 1000,
    async prepare(page) {
      await trace(page, SHADOWED, "gh pr view 12");
      await button(page, "Share").click();
      await dialog(page).getByRole("textbox", { name: "Link" }).waitFor();
      return dialog(page);
    },
  },
};

// The port of `whyask serve`, since the picture of a link shows it.
const site = await host("out", 4747);
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  for (const [name, { height, prepare }] of Object.entries(PICTURES)) {
    const viewport = { width: WIDTH, height };
    const page = await browser.newPage({ baseURL: site.url, viewport, serviceWorkers: "block" });
    const shown = (await prepare(page)) ?? page;
    // Counts in the navigation, and fixes for the latest keystroke, come a moment later from a worker.
    await page.waitForTimeout(2_000);
    await shown.screenshot({ path: `docs/images/${name}.png` });
    await page.close();
  }
} finally {
  await browser.close();
  site.stop();
  machine.remove();
  installed.remove();
}
