import type { PolicyTest } from "../../policy/policy";
import { bashCall, subjectOf, type Call } from "../../trace/call";
import type { Decision } from "../../trace/decision";
import { covers, headOf, type Glob } from "../patterns/glob";
import { EVERYDAY_COMMANDS } from "./everyday";
import { fill } from "./fill";

/** A call that a person has written down, with the decision that they wanted, if they said. */
export interface Sample {
  readonly call: Call;
  readonly expect?: Decision;
}

const EVERYDAY: readonly Sample[] = EVERYDAY_COMMANDS.map((command) => ({ call: bashCall(command) }));

/**
 * Claude Code does not analyse a longer command. An example of this length also stays within our own limit
 * when it is respelt.
 */
export const MAX_EXAMPLE_LENGTH = 10_000;

const HAS_SHELL_SYNTAX = /[|;&<>()`$\n]/;

/** Whether the text is one command with nothing for the shell to expand or redirect. */
export function isSimple(command: string): boolean {
  return !HAS_SHELL_SYNTAX.test(command);
}

/** Where examples come from: the given tests, then everyday commands. */
export class Samples {
  readonly all: readonly Sample[];
  private readonly byProgram = new Map<string, Sample[]>();

  constructor(tests: readonly PolicyTest[]) {
    this.all = [...tests, ...EVERYDAY].filter(({ call }) => subjectOf(call).length <= MAX_EXAMPLE_LENGTH);
    for (const sample of this.all) {
      const command = subjectOf(sample.call);
      if (sample.call.tool !== "Bash" || !isSimple(command)) continue;
      for (const program of ["", command.split(" ", 1)[0] ?? ""]) {
        const samples = this.byProgram.get(program);
        if (samples) samples.push(sample);
        else this.byProgram.set(program, [sample]);
      }
    }
  }

  /**
   * The known commands that the glob matches. For an ask or deny rule, those that a test expects to run come
   * last.
   */
  matching(glob: Glob, isForGuard = false): string[] {
    const program = /^\S+(?= )/.exec(headOf(glob))?.[0] ?? "";
    const rank = ({ expect }: Sample): number => Number(isForGuard && expect === "allow");
    return (this.byProgram.get(program) ?? [])
      .filter(({ call }) => covers(glob, subjectOf(call)))
      .sort((one, other) => rank(one) - rank(other))
      .map(({ call }) => subjectOf(call));
  }

  /** Commands that one of the globs matches: a few written ones first, then some built from the globs. */
  commandsFor(globs: readonly Glob[], isForGuard = false): string[] {
    const written = globs.flatMap((glob) => this.matching(glob, isForGuard).slice(0, 8));
    return [...new Set([...written, ...globs.flatMap(fill)])].filter(
      ({ length }) => length <= MAX_EXAMPLE_LENGTH,
    );
  }
}
