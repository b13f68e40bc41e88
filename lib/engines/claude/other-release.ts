import type { Sentence } from "../../trace/sentence";
import { MODELLED_RELEASE } from "./context";

/** A transcript can say anything, and this goes into a command that people copy. */
const RELEASE = /^\d{1,5}\.\d{1,5}\.\d{1,5}$/;

/** What to tell someone whose Claude Code is not the release that the engine models. Absent if it is. */
export function otherReleaseNote(release: string | undefined): Sentence | undefined {
  if (release === undefined || release === MODELLED_RELEASE || !RELEASE.test(release)) return undefined;
  return [
    `The transcripts name Claude Code ${release}, and whyask models ${MODELLED_RELEASE}. To see where they differ, run `,
    { code: `whyask verify --release ${release}` },
    ".",
  ];
}
