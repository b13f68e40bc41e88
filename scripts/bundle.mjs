import { createHash } from "node:crypto";
import { chmodSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const MODEL_SDK = "@anthropic-ai/sdk";
const HOOK_PROGRAMS = ["gate", "exceptions", "explain"];

const FOR_NODE = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  minifyIdentifiers: true,
};

/** The command line and the library, which share their chunks. */
function bundleModules(outdir) {
  return build({
    ...FOR_NODE,
    entryPoints: { main: "lib/cli/main.ts", index: "lib/index.ts", hook: "lib/cli/hook.ts", sdk: MODEL_SDK },
    outdir,
    outExtension: { ".js": ".mjs" },
    // Each subcommand, and the model's SDK, loads only when it is used.
    splitting: true,
    format: "esm",
    // Stack traces stay readable. `keepNames` would do that too, but renames every closure as it is made, which is slow.
    minifyIdentifiers: false,
    metafile: true,
    // Bundled CommonJS packages expect these two.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url), __filename = import.meta.filename;',
    },
  });
}

/** A hook never calls for what the engines load on demand, such as their analysis. */
const WITHOUT_ON_DEMAND = {
  name: "without-on-demand",
  setup(builder) {
    builder.onResolve({ filter: /^\./ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    );
    // The JSON formatter fills large tables as it loads, and no hook formats JSON.
    builder.onResolve({ filter: /^\.\/string-intern$/ }, ({ resolveDir }) => ({
      path: path.join(resolveDir, "string-intern.js"),
      sideEffects: false,
    }));
    builder.onResolve({ filter: /^#scenario$/ }, () => ({
      path: path.resolve("lib/engines/claude/no-scenarios.ts"),
    }));
    // PowerShell is left to the whole command line.
    builder.onResolve({ filter: /^#powershell$/ }, () => ({
      path: path.resolve("lib/engines/claude/powershell/on-demand.ts"),
    }));
  },
};

/** What most runs of a hook never call, and the names that it is imported by. */
const SELDOM_USED = {
  re2js: ["RE2JS", "RE2JSException", "RE2JSSyntaxException"],
  "./model-guardian": ["modelGuardian"],
  "./snapshot": ["checkStored", "entrySchema", "listEntries", "restoreEntries", "storeFiles"],
};

/** Starts each of those modules only when one of its exports is first read. */
const STARTED_ON_USE = {
  name: "started-on-use",
  setup(builder) {
    builder.onResolve({ filter: /./ }, ({ path: name, kind, resolveDir }) =>
      Object.hasOwn(SELDOM_USED, name) && kind === "import-statement"
        ? { path: name, namespace: "on-use", pluginData: resolveDir, sideEffects: false }
        : undefined,
    );
    builder.onLoad({ filter: /./, namespace: "on-use" }, ({ path: name, pluginData }) => ({
      resolveDir: pluginData,
      contents: `module.exports = { ${SELDOM_USED[name].map((key) => `get ${key}() { return require("${name}").${key}; }`)} };`,
    }));
  },
};

/** One hook as a single function, for the launcher to compile and call. It borrows the SDK from the modules. */
async function bundleHook(name) {
  const { outputFiles } = await build({
    ...FOR_NODE,
    entryPoints: [`lib/cli/quick-hook/${name}.ts`],
    format: "iife",
    globalName: "program",
    external: [MODEL_SDK],
    plugins: [WITHOUT_ON_DEMAND, STARTED_ON_USE],
    write: false,
    legalComments: "none",
    banner: { js: '(function (require, __filename, importModule) { "use strict";' },
    footer: { js: "return program; })" },
  });
  return (
    outputFiles[0].text
      .replaceAll(`import("${MODEL_SDK}")`, 'importModule("./sdk.mjs")')
      // Only regexes still hold other characters, and there an escape means the same.
      .replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
  );
}

/** What the recorder runs inside its jail, which gets it as one file. */
function bundleDriver(outdir) {
  return build({
    ...FOR_NODE,
    entryPoints: ["lib/engines/claude/node/recorder/jailed/main.ts"],
    outfile: path.join(outdir, "driver.mjs"),
    format: "esm",
  });
}

/** Writes the command line (whyask.js) and the library (index.mjs) into a folder, and returns what went into them. */
export async function bundle(outdir) {
  const [{ metafile }, , ...hooks] = await Promise.all([
    bundleModules(outdir),
    bundleDriver(outdir),
    ...HOOK_PROGRAMS.map(bundleHook),
  ]);
  HOOK_PROGRAMS.forEach((name, index) => writeFileSync(path.join(outdir, `${name}.hook.js`), hooks[index]));
  await build({
    ...FOR_NODE,
    entryPoints: ["lib/cli/quick-hook/launcher.ts"],
    outfile: path.join(outdir, "whyask.js"),
    format: "cjs",
    define: { BUILD_ID: `"${createHash("sha256").update(hooks.join()).digest("hex").slice(0, 12)}"` },
    banner: { js: "#!/usr/bin/env node" },
  });
  chmodSync(path.join(outdir, "whyask.js"), 0o755);
  // Installed hooks name whyask.js, and Node starts CommonJS sooner than a module.
  writeFileSync(path.join(outdir, "package.json"), '{ "type": "commonjs" }\n');
  return metafile;
}
