// The rule of eslint-plugin-import takes minutes on this project, and overlooks circles made by `import type`.
import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

const ROOT = path.dirname(import.meta.dirname);

/** The project's own file that an import names. Absent for a package. */
function resolve(specifier, importer) {
  if (!/^(\.|@\/)/.test(specifier)) return undefined;
  const base = specifier.startsWith("@/")
    ? path.join(ROOT, specifier.slice(2))
    : path.resolve(importer, "..", specifier);
  return [".ts", ".tsx", "/index.ts"].map((ending) => path.normalize(base + ending)).find(existsSync);
}

const scanned = new Map();

/** An editor keeps the linter running, so a file is scanned again once it has changed. */
function importsOf(file) {
  const { mtimeMs } = statSync(file);
  if (scanned.get(file)?.mtimeMs !== mtimeMs) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"));
    scanned.set(file, {
      mtimeMs,
      files: importedFiles.flatMap(({ fileName }) => resolve(fileName, file) ?? []),
    });
  }
  return scanned.get(file).files;
}

/** The files on a way from `file` to `goal` by imports, if there is one. */
function wayTo(goal, file, seen) {
  if (file === goal) return [goal];
  if (seen.has(file)) return undefined;
  seen.add(file);
  for (const next of importsOf(file)) {
    const way = wayTo(goal, next, seen);
    if (way) return [file, ...way];
  }
  return undefined;
}

export const noCycle = {
  meta: { type: "problem", messages: { cycle: "This import closes a circle: {{way}}." } },
  create({ filename, report }) {
    const seen = new Set();
    function check({ source }) {
      const file = typeof source?.value === "string" && resolve(source.value, filename);
      const way = file && wayTo(filename, file, seen)?.map((step) => path.relative(ROOT, step));
      if (way) report({ node: source, messageId: "cycle", data: { way: way.join(" → ") } });
    }
    return { "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": check };
  },
};
