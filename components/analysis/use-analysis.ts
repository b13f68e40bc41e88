import { useEffect, useState } from "react";
import { JobQueue, type Job, type JobAnswer } from "./analyst";

const sharedQueue = new JobQueue();

/** The answer to a memoised job. While a new job runs, the previous answer stays, marked as stale. */
export function useAnalysis<Result>(
  job: Job<Result>,
  queue = sharedQueue,
): JobAnswer<Result> & { readonly isStale: boolean } {
  const [answer, setAnswer] = useState<JobAnswer<Result> & { readonly job?: Job<Result> }>({});
  useEffect(() => queue.submit(job, (given) => setAnswer({ ...given, job })), [job, queue]);
  return { result: answer.result, problem: answer.problem, isStale: answer.job !== job };
}
