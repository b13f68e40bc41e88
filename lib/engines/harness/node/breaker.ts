import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname } from "node:path";
import * as z from "zod/mini";

export const MAX_FAILURES = 3;
export const PAUSE_MINUTES = 5;

const failuresSchema = z.object({ count: z.number(), lastAt: z.number() });
type Failures = z.infer<typeof failuresSchema>;

const NONE: Failures = { count: 0, lastAt: 0 };

/** Counts failures in a row. With a file the count outlives the process, as it must for `whyask run` and a hook. */
export class Breaker {
  private failures = NONE;

  constructor(private readonly file?: string) {}

  /** After the pause one call is let through, and its failure starts the next pause. */
  async isOpen(): Promise<boolean> {
    if (this.file)
      this.failures = await readFile(this.file, "utf8")
        .then((text) => failuresSchema.parse(JSON.parse(text)))
        .catch(() => NONE);
    const { count, lastAt } = this.failures;
    return count >= MAX_FAILURES && Math.abs(Date.now() - lastAt) < PAUSE_MINUTES * 60_000;
  }

  async recordFailure(): Promise<void> {
    this.failures = { count: this.failures.count + 1, lastAt: Date.now() };
    if (!this.file) return;
    await mkdir(dirname(this.file), { recursive: true, mode: 0o700 });
    // Loaded only now, since nearly every run of the hook does without it.
    const { default: writeFileAtomic } = await import("write-file-atomic");
    await writeFileAtomic(this.file, JSON.stringify(this.failures));
  }

  async recordSuccess(): Promise<void> {
    this.failures = NONE;
    if (this.file) await rm(this.file, { force: true });
  }
}
