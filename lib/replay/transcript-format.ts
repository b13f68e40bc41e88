// The format of a transcript is internal to Claude Code and changes, so any field may be absent or of another type.

export type Fields = Readonly<Record<string, unknown>>;

const NONE: Fields = {};

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : NONE;
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** In a folder, only these are read: `~/.claude/projects` holds notes and tool output too. */
export function isTranscriptName(name: string): boolean {
  return /\.jsonl$/i.test(name);
}

export function isSubagentName(name: string): boolean {
  return /(^|[\\/])agent-[^\\/]*$/.test(name);
}

/** The fields of a line, and none for a damaged one. */
export function fieldsIn(line: string | undefined): Fields {
  try {
    return fieldsOf(JSON.parse(line ?? ""));
  } catch {
    return NONE;
  }
}
