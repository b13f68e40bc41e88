import { wrap, type Remote } from "comlink";
import type { Analyst } from "./worker";

export type Job<Result> = (analyst: Remote<Analyst>) => Promise<Result>;

export interface JobAnswer<Result> {
  readonly result?: Result;
  readonly problem?: string;
}

/** Long enough that a job waits for a pause in typing. */
const PAUSE_MS = 120;

/** A worker that starts with its first job and runs one at a time. A job withdrawn before its turn costs nothing. */
export class JobQueue {
  private running?: { readonly analyst: Remote<Analyst>; readonly crash: Promise<never> };
  private last: Promise<void> = Promise.resolve();

  /** Returns a function that withdraws the job. */
  submit<Result>(job: Job<Result>, onAnswer: (answer: JobAnswer<Result>) => void): () => void {
    let isWithdrawn = false;
    const takeTurn = async (): Promise<void> => {
      if (isWithdrawn) return;
      const answer = await this.run(job).then(
        (result) => ({ result }),
        (error: Error) => ({ problem: error.message }),
      );
      if (!isWithdrawn) onAnswer(answer);
    };
    setTimeout(() => (this.last = this.last.then(takeTurn)), PAUSE_MS);
    return () => void (isWithdrawn = true);
  }

  private async run<Result>(job: Job<Result>): Promise<Result> {
    if (!this.running) {
      const worker = new Worker(new URL("./worker.ts", import.meta.url));
      const crash = new Promise<never>((_, reject) => {
        worker.onerror = () => {
          worker.terminate();
          this.running = undefined;
          reject(new Error("The analysis stopped unexpectedly. Reload the page to try again."));
        };
      });
      this.running = { analyst: wrap<Analyst>(worker), crash };
    }
    return Promise.race([job(this.running.analyst), this.running.crash]);
  }
}
