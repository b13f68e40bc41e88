import type { Habit } from "../../../analysis/plan";
import { objectionsOf } from "../../../trace/objections";
import { rootOutcome } from "../../../trace/trace";
import type { CauseId } from "../causes";
import { partsOfCall, promptsIn, type Judged, type Targets } from "./past";

interface Known extends Omit<Habit, "prompts"> {
  /** Absent for the one habit that the catalogue finds. */
  readonly causes?: readonly CauseId[];
}

const HABITS: readonly Known[] = [
  {
    title: "cd, and then git",
    advice: "Do not put `cd` and `git` on one line. Run `cd` by itself, and only when you have to.",
    causes: ["cd-git"],
  },
  {
    title: "cd, and then more than can be followed",
    advice: "Give paths from the project's root, instead of changing directory within a line.",
    causes: ["cd-unknown", "cd-twice"],
  },
  {
    title: "A variable, a loop or $(…)",
    advice: "Write values out. Use several plain commands instead of variables, loops and `$(…)`.",
    causes: ["variable", "set-variable", "shell-variable", "substitution", "nested-pipe", "braces", "group"],
  },
  {
    title: "A line that is not plain",
    advice: "Keep commands on one line, joined with `&&`. Quote odd characters, and leave comments out.",
    causes: ["not-plain"],
  },
  {
    title: "An inline script",
    advice:
      "Do not pass scripts to `python -c`, `node -e` or a heredoc. Use the Read, Grep and Edit tools, or `jq`.",
  },
  {
    title: "A redirect into a file",
    advice: "Write files with the Write and Edit tools, and not with `>` or `tee`.",
    causes: ["redirect", "outside-write", "heredoc"],
  },
  {
    title: "find -exec and the like",
    advice: "Search with `grep -r` or the Grep tool, instead of `find -exec` and `xargs`.",
    causes: ["runs-others", "xargs-read"],
  },
  {
    title: "A command left running with &",
    advice: "Start long commands with the Bash tool's `run_in_background`, and not with `&`.",
    causes: ["background", "background-too"],
  },
];

const LEAST_PROMPTS = 2;

function shows({ causes }: Known, { past, trace }: Judged, targets: Targets): boolean {
  if (causes)
    return objectionsOf(trace).some(({ outcome }) =>
      causes.some((id) => id === rootOutcome(outcome).cause.id),
    );
  return partsOfCall(targets, past).some(({ runs }) =>
    runs.some(({ applied }) => applied.some(({ use }) => use.code === "argument" || use.code === "input")),
  );
}

/** The ways of writing a command that no safe rule can help, the most frequent first. A prompt may show several. */
export function habitsIn(left: readonly Judged[], targets: Targets): Habit[] {
  return HABITS.map((habit) => ({
    title: habit.title,
    advice: habit.advice,
    prompts: promptsIn(left.flatMap((judged) => (shows(habit, judged, targets) ? judged.past : []))),
  }))
    .filter(({ prompts }) => prompts >= LEAST_PROMPTS)
    .sort((one, other) => other.prompts - one.prompts);
}
