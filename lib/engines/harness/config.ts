export const HARNESS_MODES = ["default", "auto-accept", "plan", "full-auto"] as const;
export type HarnessMode = (typeof HARNESS_MODES)[number];

export interface GuardianConfig {
  readonly kind: "built-in" | "model";
  /** The written guidance that the model guardian applies. */
  readonly guidance?: string;
  readonly model?: string;
}

export interface HarnessConfig {
  readonly mode: HarnessMode;
  /** Leading words, such as `git status`. */
  readonly safeCommands: readonly string[];
  /** Regexes. */
  readonly dangerousPatterns: readonly string[];
  /** Regexes. */
  readonly allowlist: readonly string[];
  readonly guardian: GuardianConfig;
}

export const DEFAULT_HARNESS: HarnessConfig = {
  mode: "default",
  safeCommands: ["ls", "cat", "pwd", "echo", "git status", "git diff", "head", "tail"],
  dangerousPatterns: [
    String.raw`\brm\s+-rf\b`,
    String.raw`\bcurl\b`,
    String.raw`\bwget\b`,
    String.raw`\bgit\s+push\b`,
    String.raw`:\s*\(\s*\)\s*\{\s*:\s*\|\s*:`,
    String.raw`\bsudo\b`,
  ],
  allowlist: [],
  guardian: { kind: "built-in" },
};

/** In the order in which they are checked. */
export const HARNESS_LISTS = ["dangerousPatterns", "safeCommands", "allowlist"] as const;
export type HarnessList = (typeof HARNESS_LISTS)[number];

export const LIST_NAMES: Record<HarnessList, string> = {
  dangerousPatterns: "Dangerous patterns",
  safeCommands: "Safe commands",
  allowlist: "Allowlist",
};

/** What a shell returns for a command that it found and could not run. */
export const REFUSED_EXIT_CODE = 126;

/** How the message of a refused call begins. */
export const REFUSALS = {
  blocked: "Blocked by policy",
  denied: "Denied",
  noCheckpoint: "Checkpoint failed",
} as const;
