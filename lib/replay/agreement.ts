import { engineOf } from "../engines/registry";
import { selectCalls, type Selection } from "./select";
import type { JudgedLog } from "./summary";

/** Our decisions beside those that the transcripts record. */
export interface Agreement {
  readonly compared: number;
  readonly differences: Selection;
  /** Recorded decisions that are left out, because they were or may have been made under other rules. */
  readonly beforeChange: number;
  readonly duringReload: number;
}

/** Absent when no decision is recorded, or when ours answer another question: another engine's policy, or another mode. */
export function agreementOf(judged: JudgedLog): Agreement | undefined {
  if (!engineOf(judged.trial.policy).writesTranscripts || judged.trial.mode !== undefined) return undefined;
  const eras = { current: 0, "before-change": 0, "during-reload": 0 };
  const differences = selectCalls(
    judged,
    ({ circumstances: { recorded, era = "current" }, count }, { decision }) => {
      if (recorded) eras[era] += count;
      return recorded !== undefined && era === "current" && recorded !== decision;
    },
  );
  if (Object.values(eras).every((calls) => calls === 0)) return undefined;
  return {
    compared: eras.current,
    differences,
    beforeChange: eras["before-change"],
    duringReload: eras["during-reload"],
  };
}
