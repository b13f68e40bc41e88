// Runs after `next build`: gives each page its content security policy, and tells the service worker what to cache.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const site = process.env.SITE_FOLDER ?? "out";
const worker = path.join(site, "service-worker.js");
const CHARSET = '<meta charSet="utf-8"/>';

const sha256 = (content) => createHash("sha256").update(content).digest("base64");

/** A meta tag, since a static host sets no headers for us. Inline scripts are allowed by their hashes alone. */
function withSecurityPolicy(html) {
  if (!html.includes(CHARSET)) throw new Error("A page has no place for its content security policy.");
  const hashes = [...html.matchAll(/<script[^>]*>(?!<)(.*?)<\/script>/gs)].map(
    ([, code]) => `'sha256-${sha256(code)}'`,
  );
  const policy = [
    "default-src 'self'",
    `script-src 'self' ${[...new Set(hashes)].join(" ")}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return html.replace(CHARSET, `${CHARSET}<meta http-equiv="Content-Security-Policy" content="${policy}"/>`);
}

const files = readdirSync(site, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => path.join(entry.parentPath, entry.name))
  .sort();

for (const page of files.filter((file) => file.endsWith(".html")))
  writeFileSync(page, withSecurityPolicy(readFileSync(page, "utf8")));

const build = {
  version: sha256(files.map((file) => sha256(readFileSync(file))).join()),
  urls: files
    .filter((file) => file !== worker)
    .map((file) => `./${path.relative(site, file).replaceAll(path.sep, "/")}`.replace(/index\.html$/, ""))
    // A host may answer these with the status 404, which would fail the whole installation.
    .filter((url) => !/^\.\/(404|_not-found)/.test(url)),
};
writeFileSync(worker, `const BUILD = ${JSON.stringify(build)};\n${readFileSync(worker, "utf8")}`);

// Without this, GitHub Pages leaves out the folder _next.
writeFileSync(path.join(site, ".nojekyll"), "");
