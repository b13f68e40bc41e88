import { plainText, type Sentence } from "../../trace/sentence";
import type { Comparison, Shift } from "./compare";

export interface ShiftGroup<S extends Shift = Shift> {
  readonly reason: Sentence;
  readonly shifts: readonly S[];
}

export function groupShifts<S extends Shift>(shifts: readonly S[]): ShiftGroup<S>[] {
  const groups = new Map<string, ShiftGroup<S>>();
  for (const shift of shifts) {
    const reason = shift.mode ? [...shift.reason, ` (in ${shift.mode} mode)`] : shift.reason;
    const key = plainText(reason);
    groups.set(key, { reason, shifts: [...(groups.get(key)?.shifts ?? []), shift] });
  }
  return [...groups.values()];
}

/** The answer in one line. Only a proof earns "nothing new runs unasked". */
export function headlineOf({ looser, proved }: Comparison): string {
  if (looser.some(({ after }) => after === "allow")) return "Some calls now run unasked.";
  if (looser.length > 0) return "Some calls are treated more loosely.";
  return proved
    ? "Proved: nothing new runs unasked."
    : "Not proved: nothing looser was found, but something could be.";
}
