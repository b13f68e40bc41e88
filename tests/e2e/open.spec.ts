import { resolve } from "node:path";
import type { Page } from "@playwright/test";
import { PRIVATE, scratchMachine, type Machine } from "../support/machine";
import { installWhyask, type Installation } from "../support/terminal";
import { RAN } from "../unit/replay/transcripts";
import {
  button,
  commandBox,
  dialog,
  expectAccessible,
  expectRoomForAFinger,
  expectVerdict,
  exportedSettings,
  goToScreen,
  messages,
  verdict,
} from "./support/app";
import { expect, test as base } from "./support/test";

const LOCAL = "api/.claude/settings.local.json";
const localFile = (...allow: string[]) =>
  `{\n\t"env": { "TOKEN": "${PRIVATE}" },\n\t"permissions": {\n\t\t"allow": [\n${allow.map((rule) => `\t\t\t"${rule}"`).join(",\n")}\n\t\t]\n\t}\n}\n`;
const FIRST_RULES = ["Bash(make lint)", "Bash(make docs)"];

const test = base.extend<{ machine: Machine }, { installed: Installation }>({
  installed: [
    async ({}, provide) => {
      const installed = await installWhyask();
      installed.serveSite(resolve("out"));
      await provide(installed);
      installed.remove();
    },
    { scope: "worker" },
  ],
  machine: async ({ installed }, provide) => {
    const machine = scratchMachine(installed.program);
    machine.write(".claude/settings.json", { permissions: { deny: ["Read(.env)"], defaultMode: "default" } });
    machine.write(LOCAL, localFile(...FIRST_RULES));
    machine.write("web/.claude/settings.json", { permissions: { ask: ["Bash(ls *)"] } });
    machine.session("api").made("make lint", RAN);
    machine.session("web").made("ls src");
    machine.session("docs").made("mkdocs build");
    await provide(machine);
    machine.remove();
  },
});

const prompts = (page: Page) => page.getByRole("list", { name: "Recent prompts" });
const status = (page: Page) => page.getByRole("contentinfo");
const alert = (page: Page) => page.getByRole("main").getByRole("alert");

async function open(page: Page, machine: Machine, folder: string) {
  const server = await machine.open(folder);
  page.on("dialog", (asked) => void asked.accept());
  await page.goto(server.link.href);
  await expect(status(page)).toContainText("Your files, as they are on disk");
  return server;
}

async function applyFirstFix(page: Page) {
  await button(page, "Review change").click();
  await button(dialog(page), "Apply").click();
  await expect(status(page)).toContainText("A draft: not saved");
}

async function allow(page: Page, command: string) {
  await expectVerdict(page, command, "Ask");
  await applyFirstFix(page);
  await expect(verdict(page)).toHaveText(/^Allow/);
}

test("another agent's file opens as a copy, without its keys", async ({ page, machine }) => {
  machine.write("api/opencode.json", {
    provider: { key: PRIVATE },
    permission: { bash: { "go *": "deny" } },
  });
  await open(page, machine, "api");
  const answer = page.waitForResponse("**/api/agentFiles");
  await button(page, "Projects and policies").click();
  expect(await (await answer).text()).not.toContain(PRIVATE);
  await expect(dialog(page)).toContainText("These are read-only here");
  await dialog(page)
    .getByRole("button", { name: /^Open a copy of .*opencode.json/ })
    .click();
  await expect(status(page)).toContainText("OpenCode");
  await expectVerdict(page, "go vet", "Deny");
});

test("a prompt in a worktree's transcript ends as a rule in the right file, beside an outside edit, and is undone", async ({
  page,
  machine,
}) => {
  const bodies: Promise<string>[] = [];
  page.on(
    "response",
    (response) => void (response.url().includes("/api/") && bodies.push(response.text().catch(() => ""))),
  );
  const session = machine.session("api-fix", { mode: "acceptEdits" });
  await open(page, machine, "api-fix");
  expect(page.url()).not.toContain("#");
  await expect(page.getByText("When Claude Code asks you something")).toBeVisible();

  session.made("ls", RAN);
  session.propose("go vet ./...");
  await expect(prompts(page).getByRole("button")).toHaveText([/go vet \.\/\.\.\..*no answer yet/]);
  await prompts(page).getByRole("button").click();
  await expect(verdict(page)).toHaveText(/^Ask/);
  await expect(status(page)).toContainText("acceptEdits");
  await applyFirstFix(page);
  await expect(prompts(page)).toContainText("in the draft allow");
  expect(machine.read(LOCAL)).toBe(localFile(...FIRST_RULES));

  machine.write(LOCAL, localFile(...FIRST_RULES, "Bash(cargo check)"));
  await expect(messages(page)).toContainText("That change is now in your draft too");
  await button(page, "Review and save").click();
  await expect(dialog(page)).toContainText("go vet ./...");
  await expect(dialog(page).getByRole("heading", { name: "Looser" })).toBeVisible();
  await expectAccessible(page);
  await button(dialog(page), "Save 1 file").dblclick();
  await expect(messages(page)).toContainText(`Saved ~/${LOCAL}.`);
  await expect(status(page)).toContainText("Your files, as they are on disk");
  const saved = [...FIRST_RULES, "Bash(cargo check)", "Bash(go vet ./...)"];
  expect(machine.read(LOCAL)).toBe(localFile(...saved));
  expect(machine.read("api-fix/.claude/settings.local.json")).toBeUndefined();

  machine.write(LOCAL, localFile(...saved, "Bash(cargo fmt)"));
  await goToScreen(page, "Replay");
  await expect(page.getByRole("main")).toContainText("2 calls");
  await goToScreen(page, "History");
  await expect(page.getByRole("list", { name: "Saves" }).getByRole("listitem")).toHaveCount(1);
  await button(page, "Undo save 1").click();
  await button(dialog(page), "Take it back").click();
  await expect(messages(page)).toContainText("Save 1 was taken back");
  expect(machine.read(LOCAL)).toBe(localFile(...FIRST_RULES, "Bash(cargo check)", "Bash(cargo fmt)"));
  await expectAccessible(page);

  expect(await exportedSettings(page)).not.toMatch(/hidden|TOKEN/);
  expect((await Promise.all(bodies)).join()).not.toContain(PRIVATE);
});

test("a real conflict is shown, and the file is not written until the person chooses", async ({
  page,
  machine,
}) => {
  const project = "web/.claude/settings.json";
  await open(page, machine, "web");
  await goToScreen(page, "Rules");
  await page.getByRole("combobox", { name: "Default mode" }).selectOption("plan");
  machine.write(project, { permissions: { ask: ["Bash(ls *)", "Bash(cat *)"], defaultMode: "dontAsk" } });
  await expect(alert(page)).toContainText('you set it to "plan", and the other edit set it to "dontAsk"');
  await button(page, "Review and save").click();
  await expect(button(dialog(page), "Save")).toBeDisabled();
  await button(dialog(page), "Keep mine").click();
  expect(machine.read(project)).toContain("dontAsk");
  await button(dialog(page), "Save 1 file").click();
  await expect(messages(page)).toContainText("Saved");
  expect(JSON.parse(machine.read(project)!).permissions).toEqual({
    ask: ["Bash(ls *)", "Bash(cat *)"],
    defaultMode: "plan",
  });
});

test("the header switches projects, and each keeps its draft through a reload", async ({ page, machine }) => {
  await open(page, machine, "api");
  await allow(page, "go vet ./...");
  await button(page, "Projects and policies").click();
  const projects = dialog(page).getByRole("list", { name: "Projects" }).getByRole("button");
  await expect(projects).toHaveCount(3);
  await expectAccessible(page);
  await projects.filter({ hasText: machine.at("web") }).click();
  await expect(commandBox(page)).toHaveValue("ls src");
  await expect(verdict(page)).toHaveText(/^Ask/);
  await expect(button(page, "Review and save")).toBeDisabled();

  await page.reload();
  await expect(button(page, "Projects and policies")).toHaveText("web");
  await button(page, "Projects and policies").click();
  await projects.filter({ hasText: machine.at("api") }).click();
  await expectVerdict(page, "go vet ./...", "Allow");
  await button(page, "Review and save").click();
  await button(dialog(page), "Discard the draft").click();
  await expect(verdict(page)).toHaveText(/^Ask/);
  await expect(status(page)).toContainText("Your files, as they are on disk");
});

test("an undo of the draft keeps a rule that Claude Code added meanwhile", async ({ page, machine }) => {
  await open(page, machine, "api");
  await allow(page, "go vet ./...");
  machine.write(LOCAL, localFile(...FIRST_RULES, "Bash(cargo check)"));
  await expectVerdict(page, "cargo check", "Allow");
  await commandBox(page).blur();
  await page.keyboard.press("Control+z");
  await expect(status(page)).toContainText("Your files, as they are on disk");
  await expect(verdict(page)).toHaveText(/^Allow/);
});

test("tests are kept in the project only when asked, and whyask test then runs them", async ({
  page,
  machine,
}) => {
  await open(page, machine, "web");
  await page.getByRole("button", { name: /Save as test/ }).click();
  await button(page, "Review and save").click();
  await expect(button(dialog(page), "Save")).toBeDisabled();
  await dialog(page).getByRole("checkbox").check();
  await button(dialog(page), "Save 1 file").click();
  await expect(status(page)).toContainText("Your files, as they are on disk");
  expect(machine.read("web/.claude/whyask.json")).not.toContain(machine.home);
  expect(machine.whyask("web", ["test"]).stdout).toContain("1 passed");
});

test("a second tab gets in, a used link does not, and no storage holds the secret", async ({
  page,
  context,
  teammate,
  machine,
}) => {
  const secret = page
    .waitForRequest("**/api/look")
    .then((request) => request.headers().authorization!.slice(7));
  const { link } = await open(page, machine, "api");
  const second = await context.newPage();
  await second.goto(link.origin);
  await expect(status(second)).toContainText("Your files, as they are on disk");
  await allow(page, "go vet ./...");
  await allow(second, "go build ./...");
  for (const tab of [page, second]) {
    await tab.bringToFront();
    await button(tab, "Review and save").click();
    await expect(dialog(tab)).toContainText(tab === page ? "make docs" : "go vet");
    await button(dialog(tab), "Save 1 file").click();
    await expect(messages(tab)).toContainText("Saved");
  }
  expect(machine.read(LOCAL)).toBe(localFile(...FIRST_RULES, "Bash(go vet ./...)", "Bash(go build ./...)"));

  const stored = [
    await context.storageState({ indexedDB: true }),
    await page.evaluate(() => ({ ...sessionStorage })),
  ];
  expect(JSON.stringify(stored)).not.toContain(await secret);
  await teammate.goto(link.href);
  await expect(alert(teammate)).toContainText("no access to your files");
  await expect(teammate.getByText("make lint")).toHaveCount(0);
});

test("when whyask stops, the page says so, keeps its draft, and saves it after a restart", async ({
  page,
  context,
  machine,
}) => {
  await page.setViewportSize({ width: 375, height: 800 });
  const { link, stop } = await open(page, machine, "api");
  await allow(page, "go vet ./...");
  await expectRoomForAFinger(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await stop();
  await expect(alert(page)).toContainText("whyask open has stopped");
  await button(page, "Review and save").click();
  await button(dialog(page), "Save 1 file").click();
  await expect(dialog(page).getByRole("alert")).toContainText("does not answer");

  const again = await machine.open("api", { port: link.port });
  await (await context.newPage()).goto(again.link.href);
  await page.bringToFront();
  await expect(page.getByText(/has stopped|no access/)).toHaveCount(0);
  await button(dialog(page), "Save 1 file").click();
  await expect(messages(page)).toContainText("Saved");
  expect(machine.read(LOCAL)).toContain("go vet");
});

test("the playground works before the history is read, and Replay shows how far that is", async ({
  page,
  machine,
}) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/api/history", (route) => held.then(() => route.continue()));
  await open(page, machine, "docs");
  await goToScreen(page, "Replay");
  await expect(page.getByRole("progressbar", { name: "Reading" })).toBeVisible();
  await goToScreen(page, "Playground");
  await expectVerdict(page, "ls", "Allow");
  release();
  await goToScreen(page, "Replay");
  await expect(page.getByRole("main")).toContainText("mkdocs build");
});

test("the hosted site says how to get this, and asks no server for files", async ({ page }) => {
  const posts: string[] = [];
  page.on("request", (request) => void (request.method() === "POST" && posts.push(request.url())));
  await page.goto("./");
  await page.getByRole("link", { name: "How to get it" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Work on your real files");
  expect(posts).toEqual([]);
});

test("every project is a row of the table of repositories, under its own files", async ({
  page,
  machine,
}) => {
  machine.write("docs/.claude/settings.json", { permissions: { allow: ["Bash(git push *)"] } });
  machine.write("web/opencode.json", { permission: { bash: "ask" } });
  await open(page, machine, "api");
  await goToScreen(page, "Findings");
  await button(page, "Many repositories").click();
  const rows = page.getByRole("table", { name: "Repositories" }).getByRole("rowheader");
  await expect(rows).toHaveCount(4, { timeout: 30_000 });
  await expect(rows.filter({ hasText: "OpenCode" })).toContainText(`${machine.at("web")}/opencode.json`);
  await expect(rows.first()).toContainText(machine.at("docs"));
  await expect(page.getByRole("link", { name: `Force-pushing in ${machine.at("web")}: asks` })).toBeVisible();
  await page.getByRole("link", { name: `Force-pushing in ${machine.at("docs")}: open` }).click();
  await expect(verdict(page)).toHaveText(/^Allow/);
});

test("the plan on Replay covers every project, and one save writes each project's file", async ({
  page,
  machine,
}) => {
  machine.session("api").made("go vet ./...");
  machine.session("web").made("npx tsc");
  await open(page, machine, "api");
  await goToScreen(page, "Replay");
  await expect(page.getByText("It covers 3 projects")).toBeVisible({ timeout: 60_000 });
  await page.getByRole("button", { name: /^Review \d change/ }).click({ timeout: 60_000 });
  await dialog(page)
    .getByRole("button", { name: /^Save \d files/ })
    .click();
  await expect(messages(page)).toContainText("whyask undo 1");
  expect(machine.read("api/.claude/settings.json")).toContain("go vet");
  expect(machine.read("web/.claude/settings.json")).toMatch(/ls \*[^]*npx tsc/);
  await expect(status(page)).toContainText("Your files, as they are on disk");
});
