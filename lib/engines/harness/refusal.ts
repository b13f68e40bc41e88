/** What a shell returns for a command that it found and could not run. */
export const REFUSED_EXIT_CODE = 126;

/** How the message of a refused call begins. */
export const REFUSALS = {
  blocked: "Blocked by policy",
  denied: "Denied",
  noCheckpoint: "Checkpoint failed",
} as const;
