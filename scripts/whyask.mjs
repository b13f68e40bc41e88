// Runs the command line from its sources, so that a checkout needs no build.
import { register } from "tsx/esm/api";

// npm starts scripts in the package's folder, but file arguments are relative to where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");
register();
await import("../lib/cli/main.ts");
