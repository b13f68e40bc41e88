import type { Call } from "@/lib/trace/call";
import type { Decision } from "@/lib/trace/decision";

export interface Observed {
  /** "not-judged": the tool refused its input before any permission check. */
  decision: Decision | "not-judged";
  reasonType?: string;
  reason?: string;
  askRule?: string;
  blockedPath?: string;
}

/** The format of `whyask batch`, with what only a real run needs. */
export interface Scenario {
  name?: string;
  mode?: string;
  settings?: Record<string, string | Record<string, unknown>>;
  hookDecision?: string;
  promptHookDecision?: string;
  trusted?: boolean;
  files?: string[];
  calls: (string | (Call & { observed?: Observed }))[];
}

export interface Recording extends Scenario {
  version: string;
  startedIn?: string;
  calls: (Call & { observed: Observed })[];
}

export function parseLines<Line>(text: string): Line[] {
  return text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => JSON.parse(line) as Line);
}
