import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";

/** The one change that is made to the product: the toy's place in the registry. */
const registerToy: Plugin = {
  name: "register-toy",
  setup(bundler) {
    bundler.onLoad({ filter: /lib[\\/]engines[\\/]registry\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: `import { toyEngine } from "@/tests/e2e/toy/engine";
        ${readFileSync(path, "utf8").replace(/(const ENGINES\b[^=]*= \[)([^\]]*?),?\s*\]/, "$1$2, toyEngine]")}`,
    }));
  },
};

/** Writes the dashboard (index.html) and the command line (whyask.mjs) into a folder, with the toy registered. */
export async function buildWithToy(folder: string) {
  const common = { bundle: true, plugins: [registerToy], logLevel: "error" as const };
  const forBrowser = {
    ...common,
    alias: { "next/navigation": "./tests/e2e/toy/navigation.ts" },
    define: { "import.meta.url": "location.href", "process.env.BASE_PATH": '""' },
    banner: { js: "var process = { env: {} };" },
  };
  await Promise.all([
    build({ ...forBrowser, entryPoints: ["tests/e2e/toy/site.tsx"], outfile: join(folder, "site.js") }),
    build({
      ...forBrowser,
      entryPoints: ["components/analysis/worker.ts"],
      outfile: join(folder, "worker.js"),
    }),
    build({
      ...common,
      entryPoints: ["lib/cli/main.ts"],
      outfile: join(folder, "whyask.mjs"),
      platform: "node",
      format: "esm",
      mainFields: ["module", "main"],
      banner: {
        js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url), __filename = "";',
      },
    }),
  ]);
  // Next.js would point the page at the compiled worker.
  const site = join(folder, "site.js");
  writeFileSync(site, readFileSync(site, "utf8").replaceAll('"./worker.ts"', '"./worker.js"'));
  writeFileSync(
    join(folder, "index.html"),
    '<!doctype html><meta charset="utf-8"><body><script src="site.js"></script>',
  );
}
