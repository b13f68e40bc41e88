import { readdirSync } from "node:fs";
import next from "eslint-config-next/core-web-vitals";
import typescript from "eslint-config-next/typescript";
import prettier from "eslint-config-prettier";
import { noCycle } from "./lint/no-cycle.mjs";

const ROOT = import.meta.dirname;
const SOURCE = "{app,components,lib}/**/*.{ts,tsx}";

/** From the bottom up. A folder may import those in the rows above its own, and no others. */
const LAYERS = [
  ["lib/shell", "lib/trace"],
  ["lib/effects"],
  ["lib/policy"],
  ["lib/analysis"],
  ["lib/engines"],
  ["lib/formats", "lib/replay"],
  ["lib/workspace"],
  ["lib/store", "lib/cli", "lib/index.ts"],
  ["components"],
  ["app"],
];

/** These hold what several engines share, and are no engines themselves. */
const SHARED = ["rule-file", "jail"];

const ENGINES = readdirSync(`${ROOT}/lib/engines`, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !SHARED.includes(entry.name))
  .map(({ name }) => name);

/** The files of an engine's folder that anyone may import. Its entry and its slots are for the registries. */
const PUBLIC_FILES = ["index.ts", "node/index.ts"];
const REGISTRIES = {
  "lib/engines/registry.ts": "engine.ts",
  "lib/engines/writers.ts": "writer.ts",
  "components/engines/registry.ts": "slots.ts",
};

const LAYER_ZONES = LAYERS.flatMap((layer, index) =>
  layer.flatMap((target) =>
    LAYERS.slice(index)
      .flat()
      .filter((from) => from !== target)
      .map((from) => ({ target, from, message: `Imports go one way, and ${target} is not above ${from}.` })),
  ),
);

/** What the files of `importer` may not import: the layers above, and the inside of any engine but their own. */
function pathLimits(importer, { ownEngine, entry } = {}) {
  const engineZones = ENGINES.filter((engine) => engine !== ownEngine).flatMap((engine) =>
    ["lib", "components"].map((top) => ({
      target: ".",
      from: `${top}/engines/${engine}`,
      except: entry ? [entry] : PUBLIC_FILES,
      message: `This is inside the ${engine} engine. Use the Engine interface, a slot, or its index.ts.`,
    })),
  );
  const zones = [...LAYER_ZONES, ...engineZones];
  return { files: [importer], rules: { "import/no-restricted-paths": ["error", { basePath: ROOT, zones }] } };
}

/** Without its name there is no way to compare a `kind`, switch on it, or key a table by it. */
function nameLimits(files, ownEngine, ...more) {
  const names = `/^(${ENGINES.filter((engine) => engine !== ownEngine).join("|")})$/`;
  const selector = `Literal[value=${names}], TemplateElement[value.raw=${names}], ObjectExpression > Property[shorthand=false][key.name=${names}]`;
  const message =
    "Only an engine's own folders may name it. Ask engineOf(policy) or slotsOf(policy) instead.";
  return { files: [files], rules: { "no-restricted-syntax": ["error", { selector, message }, ...more] } };
}

const NO_BARE_REGEX = {
  selector: ":function Literal[regex]",
  message: "Give this regex a name that says what it matches, or make it a table.",
};

const NO_NODE = {
  regex: "^node:",
  message: "Node's modules belong in lib/cli, lib/workspace and an engine's node folder.",
};
const NO_REACT = { regex: "^(react|next|zustand|@/)", message: "React belongs in components and lib/store." };
const NO_PARSER = { regex: "^unbash", message: "Only lib/shell imports the parser." };

function packageLimits(files, patterns) {
  return { files: [files], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

const config = [
  { ignores: [".next/", "out/", "dist/", "test-results/", "playwright-report/", "next-env.d.ts"] },
  ...next,
  ...typescript,
  prettier,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  {
    files: [SOURCE],
    plugins: { whyask: { rules: { "no-cycle": noCycle } } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "whyask/no-cycle": "error",
    },
  },

  pathLimits(SOURCE),
  nameLimits(SOURCE),
  ...ENGINES.flatMap((engine) => {
    const files = `{lib,components}/engines/${engine}/**`;
    return [pathLimits(files, { ownEngine: engine }), nameLimits(files, engine)];
  }),
  nameLimits("lib/engines/claude/bash/**", "claude", NO_BARE_REGEX),
  ...Object.entries(REGISTRIES).map(([registry, entry]) => pathLimits(registry, { entry })),

  packageLimits(SOURCE, [NO_NODE, NO_PARSER]),
  packageLimits("lib/**", [NO_NODE, NO_PARSER, NO_REACT]),
  packageLimits("lib/shell/**", [NO_NODE, NO_REACT]),
  packageLimits("lib/store/**", [NO_NODE, NO_PARSER]),
  packageLimits("lib/{cli,workspace,engines/*/node}/**", [NO_PARSER, NO_REACT]),
  {
    files: ["lib/**"],
    ignores: ["lib/store/**"],
    rules: {
      "no-restricted-globals": ["error", "window", "document", "localStorage", "indexedDB", "location"],
    },
  },
];

export default config;
