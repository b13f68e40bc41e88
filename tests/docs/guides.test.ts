// Runs the commands that the docs show. `npm run docs:refresh` writes what they print into the pages.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { docsFiles, readDocsFile } from "@/components/docs/pages";
import { CHECKOUT, installWhyask, type Terminal } from "../support/terminal";

const whyask = await installWhyask();
afterAll(whyask.remove);

const CODE_BLOCK = /^(`{3,})(.*)\n([^]*?)^\1$/gm;
const FILE_TO_SAVE = /\bfile=(\S+)/;
const SHOWN_COMMAND = /(?<=^\$ ).*/gm;
const FENCE = /^`{3,}/gm;

/** The block with each command followed by what it prints now. */
function rerun(block: string, terminal: Terminal) {
  let lastCode = 0;
  const session = [...block.matchAll(SHOWN_COMMAND)].map(([command]) => {
    // Each command gets a new shell, which has to be told what `$?` is.
    const { code, stdout } = terminal.run(`exec 2>&1; (exit ${lastCode}); ${command}`);
    lastCode = code ?? 0;
    return `$ ${command}\n${stdout}`;
  });
  const text = session.join("");
  // Output that is Markdown has fences of its own, and the block's have to be longer.
  const fence = "`".repeat(Math.max(2, ...(text.match(FENCE) ?? []).map(({ length }) => length)) + 1);
  return `${fence}console\n${text}${fence}`;
}

function save(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** A fixture speaks of /home/dev, in its text and in the names of its transcripts' folders. */
function copyHome(fixture: string, home: string) {
  for (const name of readdirSync(fixture, { recursive: true, encoding: "utf8" }))
    if (statSync(join(fixture, name)).isFile())
      save(
        join(home, name.replace("-home-dev", home.replace(/[^a-zA-Z0-9]/g, "-"))),
        readFileSync(join(fixture, name), "utf8").replaceAll("/home/dev", home),
      );
}

const pages = docsFiles(".md")
  .map((file) => ({ file, text: readDocsFile(file).toString() }))
  .filter(({ text }) => text.includes("```console"));

test.each(pages)("$file shows what its commands print", async ({ file, text }) => {
  const terminal = whyask.openTerminal();
  const home = join(CHECKOUT, "tests/fixtures/guides", basename(file, ".md"));
  if (existsSync(home)) copyHome(home, terminal.home);

  const refreshed = text.replace(CODE_BLOCK, (whole, _fence, info: string, block: string) => {
    const [, path] = FILE_TO_SAVE.exec(info) ?? [];
    if (path) save(join(terminal.cwd, path), block);
    return info === "console" ? rerun(block, terminal) : whole;
  });
  await expect(refreshed).toMatchFileSnapshot(join(CHECKOUT, "docs", file));
});
