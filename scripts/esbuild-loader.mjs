import path from "node:path";
import { buildSync } from "esbuild";

/** A loader for Turbopack that replaces a module by esbuild's bundle of it. */
export default function bundleWithEsbuild() {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [this.resourcePath],
    bundle: true,
    format: "esm",
    write: false,
    metafile: true,
  });
  // Otherwise Turbopack's cache would outlast an upgrade of what is bundled.
  for (const input of Object.keys(metafile.inputs)) this.addDependency(path.resolve(input));
  return outputFiles[0].text;
}
