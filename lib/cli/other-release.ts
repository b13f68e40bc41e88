import { otherReleaseNote } from "../engines/claude";
import type { CallLog } from "../replay/log";
import { plainText } from "../trace/sentence";
import { printError } from "./output";

let isSaid = false;

/** Says that this is not the modelled release, once in a run. */
export function noteOtherRelease(release: string | undefined): void {
  const note = otherReleaseNote(release);
  if (note && !isSaid) printError(plainText(note));
  isSaid ||= note !== undefined;
}

/** The release of the session that began last, which is the one that the person has now. */
export function latestReleaseIn(log: CallLog): string | undefined {
  let latest: { time: number; release?: string } = { time: -Infinity };
  log.forEach(({ circumstances: { release }, times }) => {
    for (const time of release === undefined ? [] : times) if (time > latest.time) latest = { time, release };
  });
  return latest.release;
}
