// Runs before the build, so that a missing browser is reported at once and without a stack trace.
import { findChromium, findFirefox } from "./browsers";

try {
  findChromium();
  findFirefox();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
