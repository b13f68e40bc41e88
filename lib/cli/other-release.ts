import { otherReleaseNote } from "../engines/claude";
import { plainText } from "../trace/sentence";
import { printError } from "./output";

let isSaid = false;

/** Says that this is not the modelled release, once in a run. */
export function noteOtherRelease(release: string | undefined): void {
  const note = otherReleaseNote(release);
  if (note && !isSaid) printError(plainText(note));
  isSaid ||= note !== undefined;
}
