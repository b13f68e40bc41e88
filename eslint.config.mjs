import next from "eslint-config-next/core-web-vitals";
import typescript from "eslint-config-next/typescript";
import prettier from "eslint-config-prettier";

/** The folders of lib/ that each folder may import. Imports go one way only. */
const MAY_IMPORT = {
  shell: [],
  trace: [],
  engines: ["shell", "trace"],
  policy: ["shell", "trace", "engines"],
  analysis: ["shell", "trace", "engines", "policy"],
  replay: ["shell", "trace", "engines", "policy", "analysis"],
  store: ["shell", "trace", "engines", "policy", "analysis", "replay"],
  cli: ["shell", "trace", "engines", "policy", "analysis", "replay"],
};

const NO_NODE = {
  regex: "^node:",
  message: "Node's modules belong in lib/cli and lib/engines/harness/node.",
};
const NO_REACT = { regex: "^(react|next|zustand|@/)", message: "React belongs in components and lib/store." };
const NO_PARSER = { regex: "^unbash", message: "Only lib/shell imports the parser." };

function importLimits(folder, { node = folder === "cli" } = {}) {
  const closed = Object.keys(MAY_IMPORT).filter(
    (other) => other !== folder && !MAY_IMPORT[folder].includes(other),
  );
  const patterns = [
    { regex: `^(\\.\\./)+(${closed.join("|")})(/|$)`, message: `lib/${folder} may not import this folder.` },
    ...(node ? [] : [NO_NODE]),
    ...(folder === "store" ? [] : [NO_REACT]),
    ...(folder === "shell" ? [] : [NO_PARSER]),
  ];
  return { "no-restricted-imports": ["error", { patterns }] };
}

const config = [
  { ignores: [".next/", "out/", "dist/", "test-results/", "playwright-report/", "next-env.d.ts"] },
  ...next,
  ...typescript,
  prettier,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  {
    files: ["{app,components,lib}/**/*.{ts,tsx}"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-imports": ["error", { patterns: [NO_NODE, NO_PARSER] }],
    },
  },
  ...Object.keys(MAY_IMPORT).map((folder) => ({ files: [`lib/${folder}/**`], rules: importLimits(folder) })),
  { files: ["lib/engines/harness/node/**"], rules: importLimits("engines", { node: true }) },
  {
    files: ["lib/**"],
    ignores: ["lib/store/**"],
    rules: {
      "no-restricted-globals": ["error", "window", "document", "localStorage", "indexedDB", "location"],
    },
  },
];

export default config;
