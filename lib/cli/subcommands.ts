/** What each subcommand's file exports. */
interface Subcommand {
  readonly help: string;
  /** Resolves to the exit code. Throws an `InputError` for bad usage or bad input. */
  run(args: string[]): Promise<number>;
}

interface ListedSubcommand {
  readonly summary: string;
  /** On demand, so that a hook starts without loading what it does not use. */
  load(): Promise<Subcommand>;
}

export const SUBCOMMANDS = new Map<string, ListedSubcommand>([
  // On your real files.
  ["open", { summary: "Open the dashboard on your own settings and history", load: () => import("./open") }],
  [
    "why",
    { summary: "Explain the latest prompt in this project, and how to stop it", load: () => import("./why") },
  ],
  [
    "tune",
    { summary: "Work out settings that save prompts, from your history", load: () => import("./tune") },
  ],

  // Trace and test.
  ["check", { summary: "Show what a policy decides for a command, and why", load: () => import("./check") }],
  ["explain", { summary: "Look up a cause or a finding", load: () => import("./explain") }],
  ["batch", { summary: "Judge scenarios from standard input", load: () => import("./batch") }],
  ["test", { summary: "Run a policy's tests and guarantees", load: () => import("./test") }],
  [
    "export",
    {
      summary: "Print a policy's settings, or translate it for another agent",
      load: () => import("./export"),
    },
  ],
  [
    "replay",
    { summary: "Judge past sessions, and rank the causes of prompts", load: () => import("./replay") },
  ],

  // Analyse.
  ["lint", { summary: "Report what is wrong with a policy", load: () => import("./lint") }],
  ["audit", { summary: "Search for risky things that run without a prompt", load: () => import("./audit") }],
  ["diff", { summary: "Show what got looser and stricter between two files", load: () => import("./diff") }],
  [
    "fix",
    { summary: "Change settings to let commands run, or close a guarantee", load: () => import("./fix") },
  ],
  [
    "verify",
    {
      summary: "Ask a release of the agent itself, and list where it differs",
      load: () => import("./verify"),
    },
  ],

  // Gate and install.
  ["run", { summary: "Run a command if a harness policy lets it", load: () => import("./run") }],
  ["hook", { summary: "Answer a Claude Code hook event", load: () => import("./hook") }],
  ["apply", { summary: "Install a policy's settings", load: () => import("./apply") }],
  ["undo", { summary: "Restore files from a checkpoint", load: () => import("./undo") }],
  ["serve", { summary: "Serve the dashboard on this machine", load: () => import("./serve") }],
]);
