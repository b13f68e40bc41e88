/** The programs that scripts/bundle.mjs builds, each from the file of its name here. */
export type ProgramName = "gate" | "exceptions" | "explain";

export interface HookRequest {
  /** The event, as JSON. */
  readonly input: string;
  /** The path of the policy file. Empty for `--explain`. */
  readonly policy: string;
  readonly unattended: boolean;
}

export interface HookProgram {
  /** What to print. It throws before it has done anything, and then the whole command line takes over. */
  answer(request: HookRequest): Promise<string>;
}
