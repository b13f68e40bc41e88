/** The worst first: that is the order in which a rule's worst case is picked. */
export const RISKY_EFFECTS = ["runs-anything", "permissions", "secrets", "destroys", "publishes"] as const;

/** What a command does, whichever agent runs it. docs/concepts/effects.md defines each. */
export const EFFECTS = [
  "reads",
  "fetches",
  "edits",
  "builds",
  "installs",
  ...RISKY_EFFECTS,
  "unknown",
] as const;
export type Effect = (typeof EFFECTS)[number];

export function isRisky(effect: Effect): boolean {
  return (RISKY_EFFECTS as readonly Effect[]).includes(effect);
}

/** One thing that a call does. */
export interface Action {
  readonly effects: readonly Effect[];
  /** Completes "it lets the agent …": "delete a branch". */
  readonly does: string;
  readonly isForcePush?: true;
  /** The entry of the person's own that says so. */
  readonly own?: string;
}

/** The one kind of `unknown` that no catalogue could mend. */
export const RUNS_OWN_SCRIPT = "run one of the project's own scripts";

export const RUNS_A_TASK = "run one of the project's tasks";

export const SHOWS_THE_ENVIRONMENT = "show the environment";

/** For a description of a container or a service, whose variables often hold keys and often do not. */
export const MAY_SHOW_VARIABLES = "show a service's variables, which may hold keys";

export function isRiskyAction({ effects }: Action): boolean {
  return effects.some(isRisky);
}

/** Each effect once. `reads` means that nothing changes, so it never stands beside another. */
export function effectsIn(actions: readonly Action[]): Effect[] {
  const found = EFFECTS.filter((effect) => actions.some(({ effects }) => effects.includes(effect)));
  return found.length > 1 ? found.filter((effect) => effect !== "reads") : found;
}

/** A person's own entries, by a command's first words or an MCP tool's name: `{ "ship prod": ["publishes"] }`. */
export type OwnPrograms = Readonly<Record<string, readonly Effect[]>>;
