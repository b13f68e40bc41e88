import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";

interface Browser {
  readonly name: string;
  /** The environment variable that can name it. */
  readonly variable: string;
  /** The best first. */
  readonly programs: readonly string[];
  readonly otherPlaces: readonly string[];
  readonly waysToGetIt: readonly string[];
}

/** The browser that its variable names, or else one on PATH, or else one in another usual place. */
function find({ name, variable, programs, otherPlaces, waysToGetIt }: Browser): string {
  const { [variable]: named, PATH: folders = "" } = process.env;
  const onPath = programs.flatMap((program) =>
    folders.split(path.delimiter).map((folder) => path.join(folder, program)),
  );
  const found = (named ? [named] : [...onPath, ...otherPlaces]).find(existsSync);
  if (found) return found;
  throw new Error(
    [
      named ? `${variable} is ${named}, which does not exist.` : `No ${name} was found.`,
      `The browser tests need ${name}. Do one of these, then run them again:`,
      ...[...waysToGetIt, `export ${variable}=/path/to/${programs[0]}`].map((way) => `  ${way}`),
    ].join("\n"),
  );
}

export const findChromium = () =>
  find({
    name: "Chromium",
    variable: "CHROMIUM_PATH",
    // The shell has no browser window to draw, which more than halves the work of opening a page.
    programs: [
      "chromium-headless-shell",
      "chromium",
      "chromium-browser",
      "google-chrome",
      "google-chrome-stable",
      "chrome.exe",
    ],
    otherPlaces: [chromium.executablePath(), "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
    waysToGetIt: [
      "npx playwright install --with-deps chromium",
      "sudo apt-get install chromium-headless-shell",
    ],
  });

export const findFirefox = () =>
  find({
    name: "Firefox",
    variable: "FIREFOX_PATH",
    programs: ["firefox-esr", "firefox", "firefox.exe"],
    otherPlaces: ["/Applications/Firefox.app/Contents/MacOS/firefox"],
    waysToGetIt: ["sudo apt-get install firefox-esr"],
  });
