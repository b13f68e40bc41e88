// Compiling a program takes longer than running it, so V8's compiled form is kept in a file beside it.
// It is kept nowhere else: whoever can write there could as well change the program itself.
import { readFileSync, renameSync, unlink, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import type { HookProgram, ProgramName } from "./program";

/** A hash of the programs, which the bundler fills in, so that a cache never outlives its code. */
declare const BUILD_ID: string;

/** One of the modules beside the launcher. Cached code cannot import by itself. */
export function importModule(path: string): Promise<unknown> {
  return import(path);
}

/** `fs/promises` takes milliseconds to load, and most runs never call it. */
function requireLazily(name: string): object {
  const load = (): Record<PropertyKey, unknown> => process.getBuiltinModule(name) as never;
  return name === "node:fs/promises" ? new Proxy({}, { get: (_, key) => load()[key] }) : load();
}

function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

function writeCache(path: string, script: Script): void {
  const draft = `${path}.${process.pid}.cache`;
  try {
    // Empty at first, so that a read-only install finds out before the work is done.
    writeFileSync(draft, "");
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, path);
  } catch {
    // The hook works without a cache.
    unlink(draft, () => undefined);
  }
}

/** A cache holds only the functions that ran, so each `use` of a program has its own. */
export function loadProgram(name: ProgramName, use: string): { program: HookProgram; keepCompiled(): void } {
  const filename = `${__dirname}/${name}.hook.js`;
  const cache = `${__dirname}/${name}-${use}-${BUILD_ID}-${process.version}-${process.arch}.cache`;
  const cachedData = readCache(cache);
  // The bundler writes only ASCII, which this encoding reads fastest.
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  return {
    program: script.runInThisContext()(requireLazily, filename, importModule),
    keepCompiled: () => void ((!cachedData || script.cachedDataRejected) && writeCache(cache, script)),
  };
}
