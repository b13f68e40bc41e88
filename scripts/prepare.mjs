// Builds what the package ships: the site in out/, and the command line, the library and its types in dist/.
import { readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

// npm runs this script to pack, to install from git, and after installing a checkout's own dependencies.
// The last needs no build, and must work where the build tools were left out.
const { npm_command: command, npm_config_local_prefix: prefix } = process.env;
const isAskedFor = ["pack", "publish", "run", "run-script"].includes(command);
const isOwnProject = prefix !== undefined && realpathSync(prefix) === process.cwd();
if (isOwnProject && !isAskedFor) process.exit(0);

const { bundle } = await import("./bundle.mjs");
const { generateDtsBundle } = await import("dts-bundle-generator");

/** The licence of each package that the bundle holds code from. */
function licences({ inputs }) {
  const folders = new Set(
    Object.keys(inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(path.join(folder, file), "utf8") : ""}`;
  });
}

rmSync("dist", { recursive: true, force: true });
const metafile = await bundle("dist/js");
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences(metafile).join(`\n${"-".repeat(80)}\n`));

const [types] = generateDtsBundle(
  [{ filePath: "lib/index.ts", output: { noBanner: true, exportReferencedTypes: false } }],
  { preferredConfigPath: "tsconfig.json" },
);
writeFileSync("dist/index.d.ts", types);

(await import("./build-site.mjs")).buildSite();
