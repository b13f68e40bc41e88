// Runs the command line from its sources, so that a checkout needs no build.
import { register } from "tsx/esm/api";

const args = process.argv.slice(2);
if (args[0] === "open" && !args.includes("--help")) (await import("./build-site.mjs")).buildSiteIfStale();

// npm starts scripts in the package's folder, but file arguments are relative to where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");
register();
await import("../lib/cli/main.ts");
