import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const MACOS_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

const HOW_TO_GET_ONE = `The browser tests need Chromium. Do one of these, then run them again:
  npx playwright install --with-deps chromium
  sudo apt-get install chromium
  export CHROMIUM_PATH=/path/to/chrome`;

/** The browser named by CHROMIUM_PATH, or else one on PATH, or else Playwright's own. */
export function findChromium(): string {
  const { CHROMIUM_PATH: named, PATH: folders = "" } = process.env;
  const onPath = folders
    .split(path.delimiter)
    .flatMap((folder) => PROGRAMS.map((name) => path.join(folder, name)));
  const found = (named ? [named] : [...onPath, chromium.executablePath(), MACOS_CHROME]).find(existsSync);
  if (found) return found;
  throw new Error(
    `${named ? `CHROMIUM_PATH is ${named}, which does not exist.` : "No Chromium was found."}\n${HOW_TO_GET_ONE}`,
  );
}
