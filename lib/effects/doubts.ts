import type { Word } from "../shell/bash/syntax";
import { isRiskyAction } from "./effect";
import { isAmong, subcommandLength, valuesIn, type Reading } from "./reading";
import type { Touch } from "./touched";
import type { Applied } from "./uses";
import { holdsSecret } from "./variables";

// Where an entry of the catalogue applies, and yet cannot vouch for the command.

export interface Circumstances {
  readonly reading: Reading;
  readonly applied: readonly Applied[];
  readonly touches: readonly Touch[];
  /** `xargs` adds arguments that we do not see. */
  readonly getsMoreArguments?: boolean;
  readonly runsOutsideProject: boolean;
  isOutsideProject(word: Word): boolean;
}

/** `find . $X` could be `find . -delete`. */
function mayHideOption({ reading: { program, operands }, getsMoreArguments }: Circumstances): boolean {
  const isBare = ({ text, expansions }: Word): boolean =>
    expansions.some(
      (one) => one.kind !== "process" && one.name !== "HOME" && text.replaceAll('"', "") === one.text,
    );
  const values = valuesIn(operands);
  return (
    (getsMoreArguments === true || operands.some((word) => isBare(word) && !(program.logsIn && holdsSecret(word)))) &&
    program.uses.some((use) => {
      const isOwn = use.words !== "" || program.uses.every(({ words }) => words === "");
      return isOwn && use.option && isRiskyAction(use) && subcommandLength(use.words, values) !== undefined;
    })
  );
}

/** A build runs the project's own code only while all that it is pointed at is the project's. */
function loadsForeignCode({
  reading,
  applied,
  runsOutsideProject,
  isOutsideProject,
}: Circumstances): boolean {
  const { program, operands, options } = reading;
  const isBuild = applied.some(({ use }) => use.effects.includes("builds"));
  const pointers = options.filter((one) =>
    isBuild ? !isAmong(one, program.outputs, program) : isAmong(one, program.loads, program),
  );
  const words = [...(isBuild ? operands : []), ...pointers.flatMap(({ value }) => value ?? [])];
  return (isBuild && runsOutsideProject) || words.some(isOutsideProject);
}

function showsUnseenFile({ applied, touches }: Circumstances): boolean {
  return (
    applied.some(({ use }) => use.shows) &&
    touches.some(({ access, isComputed }) => access === "read" && isComputed)
  );
}

function changesUnseenFile({ applied, getsMoreArguments }: Circumstances): boolean {
  return (
    getsMoreArguments === true &&
    applied.some(({ use }) => use.files !== undefined && !["shown", "named"].includes(use.files))
  );
}

const DOUBTS: readonly (readonly [holds: (circumstances: Circumstances) => boolean, does: string])[] = [
  [mayHideOption, "take an argument that is known only when it runs"],
  [loadsForeignCode, "run code from outside the project"],
  [showsUnseenFile, "read a file that is known only when it runs"],
  [changesUnseenFile, "change a file that is known only when it runs"],
];

/** Each completes "it lets the agent …". A command that is risky anyway has none. */
export function doubtsAbout(circumstances: Circumstances): string[] {
  if (circumstances.applied.some(({ use }) => isRiskyAction(use))) return [];
  return DOUBTS.flatMap(([holds, does]) => (holds(circumstances) ? does : []));
}
