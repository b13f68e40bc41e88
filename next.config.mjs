const ZOD = "./scripts/zod-for-site.mjs";

/** @type {import("next").NextConfig} */
const config = {
  output: "export",
  // Each page is a folder with an index.html, which every static host serves without rewrite rules.
  trailingSlash: true,
  distDir: process.env.SITE_FOLDER,
  basePath: process.env.BASE_PATH ?? "",
  env: { BASE_PATH: process.env.BASE_PATH ?? "" },
  // `npm run typecheck` does this.
  typescript: { ignoreBuildErrors: true },
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      "zod/mini": ZOD,
      "zod/v4/core": ZOD,
      "#scenario": "./lib/engines/claude/no-scenarios.ts",
      "jsonc-parser": "./scripts/jsonc-for-site.mjs",
    },
    rules: { "zod-for-site.mjs": { loaders: ["./scripts/esbuild-loader.mjs"] } },
  },
  devIndicators: false,
  // Otherwise `next dev` writes files of its own into the checkout.
  agentRules: false,
  experimental: { agentUpgrade: false },
};

export default config;
