const SUBCOMMAND = /^[a-z][a-z:_-]*$/;

/** Programs whose subcommands have subcommands, and runners that take a script's name. */
const GOES_DEEPER = /^(gh|aws|az|gcloud|docker compose|git (stash|worktree|remote)|\S+ (run|exec))( |$)/;

/** A command's program and subcommands, without flags and operands: `git push`, `gh pr view`, `npm run build`. */
export function leadingWords(command: string): string {
  const [program = "", second = "", third = ""] = command.split(/\s/, 3);
  if (!SUBCOMMAND.test(second)) return program;
  const two = `${program} ${second}`;
  return SUBCOMMAND.test(third) && GOES_DEEPER.test(two) ? `${two} ${third}` : two;
}
