// Bundles the benchmark first, so that it measures the code as it ships and not through a TypeScript loader.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const outdir = "node_modules/.cache/whyask-bench";

await build({
  entryPoints: ["tests/bench/main.ts", "tests/bench/replay-job.ts"],
  outdir,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  platform: "node",
  format: "esm",
  mainFields: ["module", "main"],
  external: ["@cedar-policy/cedar-wasm", "@playwright/test", "@axe-core/playwright", "sirv", "esbuild"],
});
await import(pathToFileURL(resolve(outdir, "main.mjs")).href);
