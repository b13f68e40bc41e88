export interface Subcommand {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  /** What joins it to the one before, or "" for the first. */
  readonly operator: string;
}

/** A quoted string, an escaped character, or anything but a separator. */
const SUBCOMMAND = /(?:'[^']*'|"(?:`.|[^"`])*"|`.|(?!&&)[^|;\n])+/gs;

/** Cuts PowerShell at its pipes and separators. It does not look inside brackets or script blocks. */
export function splitPowerShell(command: string): Subcommand[] {
  const subcommands: Subcommand[] = [];
  for (const { 0: padded, index } of command.replaceAll("&&", ";;").matchAll(SUBCOMMAND)) {
    const start = index + padded.length - padded.trimStart().length;
    const end = start + padded.trim().length;
    const before = subcommands.at(-1);
    const operator = before ? command.slice(before.end, start).trim() || "\n" : "";
    if (start < end) subcommands.push({ start, end, text: command.slice(start, end), operator });
  }
  return subcommands;
}
