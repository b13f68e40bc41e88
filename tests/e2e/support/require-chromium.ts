// Runs before the build, so that a missing browser is reported at once and without a stack trace.
import { findChromium } from "./chromium";

try {
  findChromium();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
