import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { commandBox, openWith, verdict } from "../e2e/support/app";
import { findChromium } from "../e2e/support/browsers";
import { host } from "../e2e/support/host";
import { median, type Row } from "./measure";
import { toolPolicy } from "./policies";

const FRAME_MS = 1000 / 60;
const TYPED = "tool9 run --job 42 && tool10 run --fast | tool11 run 'a b' > out.txt; git status --short";

/** Every script file that a first visit has asked for by the time that the verdict shows. */
async function firstLoad(page: Page): Promise<Row> {
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("[role=status]")?.textContent) return;
      performance.mark("verdict");
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto("./");
  await verdict(page).waitFor();
  const paths = await page.evaluate(() => {
    const [{ startTime: shown }] = performance.getEntriesByName("verdict");
    const asked = performance.getEntriesByType("resource").filter(({ startTime }) => startTime <= shown);
    return asked.map(({ name }) => new URL(name).pathname).filter((path) => path.endsWith(".js"));
  });
  const kilobytes =
    [...new Set(paths)].reduce((sum, path) => sum + gzipSync(readFileSync(`out${path}`)).length, 0) / 1e3;
  return {
    work: "Script loaded before the playground works",
    measured: `${kilobytes.toFixed(0)} kB gzipped`,
    target: "at most 280 kB",
    holds: kilobytes <= 280,
  };
}

/** Resolves after the frame that follows the next key, with the time since the key and the verdict in that frame. */
function watchNextKey() {
  const painted = new Promise<{ milliseconds: number; text: string }>((resolve) => {
    const onKey = ({ timeStamp }: Event) =>
      addEventListener(
        "input",
        () =>
          requestAnimationFrame(() => {
            const text = document.querySelector("[role=status]")?.textContent ?? "";
            // A message posted in a frame callback arrives once that frame is laid out and painted.
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve({ milliseconds: performance.now() - timeStamp, text });
            port2.postMessage(null);
          }),
        { once: true },
      );
    addEventListener("keydown", onKey, { once: true });
  });
  return { painted };
}

async function keystrokes(page: Page): Promise<Row> {
  await openWith(page, toolPolicy(1_000));
  // The advisor is fetched after the first verdict. From then on its work is part of every key.
  await commandBox(page).fill("unruled");
  await verdict(page).getByText("Adding the allow rule").waitFor();
  await commandBox(page).fill("");
  const samples = [];
  for (const key of TYPED) {
    const watcher = await page.evaluateHandle(watchNextKey);
    await page.keyboard.type(key);
    const { milliseconds, text } = await watcher.evaluate(({ painted }) => painted);
    await page.waitForTimeout(60);
    // A verdict that came in a later frame would not have been timed.
    assert.equal(await verdict(page).textContent(), text);
    samples.push(milliseconds);
  }
  return {
    work: "Keystroke to painted trace in Chromium, with 1,000 rules",
    measured: `${median(samples).toFixed(1)} ms at the median`,
    target: "one frame: 16.7 ms",
    holds: median(samples) <= FRAME_MS,
  };
}

export async function browserRows() {
  execSync("npm run build", { stdio: ["ignore", "ignore", "inherit"] });
  const { url: baseURL, stop } = await host("out");
  const browser = await chromium.launch({ executablePath: findChromium() });
  const newPage = () =>
    browser.newPage({ baseURL, viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  try {
    return [await keystrokes(await newPage()), await firstLoad(await newPage())];
  } finally {
    await browser.close();
    stop();
  }
}
