const GAPS_SHOWN = 5;

/** Says, before a call runs, what its checkpoint leaves out. */
export function gapWarning(notCovered: readonly string[]): string {
  const more = notCovered.length > GAPS_SHOWN ? [`and ${notCovered.length - GAPS_SHOWN} more`] : [];
  return `Not covered by undo: ${[...notCovered.slice(0, GAPS_SHOWN), ...more].join("; ")}.`;
}
