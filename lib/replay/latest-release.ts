import type { CallLog } from "./log";

/** The release of the session that began last, which is the one that the person has now. */
export function latestReleaseIn(log: CallLog): string | undefined {
  let latest: { time: number; release?: string } = { time: -Infinity };
  log.forEach(({ circumstances: { release }, times }) => {
    for (const time of release === undefined ? [] : times) if (time > latest.time) latest = { time, release };
  });
  return latest.release;
}
