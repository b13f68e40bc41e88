/** In a folder, only these are read: `~/.claude/projects` holds notes and tool output too. */
export function isTranscriptName(name: string): boolean {
  return /\.jsonl$/i.test(name);
}

export function isSubagentName(name: string): boolean {
  return /(^|[\\/])agent-[^\\/]*$/.test(name);
}
