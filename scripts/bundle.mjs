import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

/** Writes the command line (whyask.js) and the library (index.js) into a folder, and returns what went into them. */
export async function bundle(outdir) {
  const { metafile } = await build({
    entryPoints: { whyask: "lib/cli/main.ts", index: "lib/index.ts" },
    outdir,
    bundle: true,
    // Each subcommand, and the model's SDK, loads only when it is used.
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    minify: true,
    keepNames: true,
    metafile: true,
    // Bundled CommonJS packages expect these two.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url), __filename = import.meta.filename;',
    },
  });
  const program = path.join(outdir, "whyask.js");
  const code = readFileSync(program, "utf8");
  rmSync(program);
  writeFileSync(program, `#!/usr/bin/env node\n${code}`, { mode: 0o755 });
  return metafile;
}
