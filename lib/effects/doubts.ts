import type { Whereabouts } from "../shell/bash/locate";
import type { Word } from "../shell/bash/syntax";
import { isWithin, type Place } from "../shell/paths";
import { isRiskyAction } from "./effect";
import { isAmong, subcommandLength, valuesIn, type Reading } from "./reading";
import { isSecretFile, MAY_SHOW_SECRET, maybeSecretFile, riskOfChanging } from "./sensitive";
import { liesOutside, TEMPORARY, touchOf, type Touch } from "./touched";
import { isOminous, unlistedOptions } from "./unlisted-options";
import type { Applied } from "./uses";
import { holdsSecret } from "./variables";

// Where an entry of the catalogue applies, and yet cannot vouch for the command.

export interface Circumstances {
  readonly args: readonly Word[];
  readonly reading: Reading;
  readonly applied: readonly Applied[];
  readonly touches: readonly Touch[];
  /** `xargs` adds arguments that we do not see. */
  readonly getsMoreArguments?: boolean;
  readonly place: Place;
  readonly where: Whereabouts;
}

/** `find . $X` could be `find . -delete`. */
function mayHideOption({ reading: { program, operands }, getsMoreArguments }: Circumstances): boolean {
  const isBare = ({ text, expansions }: Word): boolean =>
    expansions.some(
      (one) => one.kind !== "process" && one.name !== "HOME" && text.replaceAll('"', "") === one.text,
    );
  const values = valuesIn(operands);
  return (
    (getsMoreArguments === true ||
      operands.some((word) => isBare(word) && !(program.logsIn && holdsSecret(word)))) &&
    program.uses.some((use) => {
      const isOwn = use.words !== "" || program.uses.every(({ words }) => words === "");
      return isOwn && use.option && isRiskyAction(use) && subcommandLength(use.words, values) !== undefined;
    })
  );
}

/** A build runs the project's own code only while all that it is pointed at is the project's. */
function loadsForeignCode({ reading, applied, place, where }: Circumstances): boolean {
  const { program, operands, options } = reading;
  const isBuild = applied.some(({ use }) => use.effects.includes("builds"));
  const pointers = options.filter((one) =>
    isBuild ? !isAmong(one, program.outputs, program) : isAmong(one, program.loads, program),
  );
  const words = [...(isBuild ? operands : []), ...pointers.flatMap(({ value }) => value ?? [])];
  const runsOutside = where.cwd !== undefined && !isWithin(where.cwd, place.cwd);
  return (isBuild && runsOutside) || words.some((word) => liesOutside(word, place.cwd, where));
}

function showsUnseenFile({ applied, touches }: Circumstances): boolean {
  return (
    applied.some(({ use }) => use.shows) &&
    touches.some(({ access, isComputed }) => access === "read" && isComputed)
  );
}

function mayShowSecret({ applied, touches, place }: Circumstances): boolean {
  return (
    applied.some(({ use }) => use.shows) &&
    touches.some(
      ({ access, path }) => access === "read" && maybeSecretFile(path, place) && !isSecretFile(path),
    )
  );
}

/** No entry knows every option that names an output, as in `pytest --junitxml=.mcp.json`. */
function namesSensitiveFile({ reading, applied, touches, where }: Circumstances): boolean {
  const { program, operands, options, launch } = reading;
  if (
    launch ||
    applied.every(({ use }) => use.effects.includes("reads") || use.shows || use.files === "copied")
  )
    return false;
  const values = options.flatMap((one) => (isAmong(one, program.discreet, program) ? [] : (one.value ?? [])));
  return [...operands, ...values].some((word) => {
    const { path } = touchOf("edit", word, where);
    const isFollowed = touches.some((touch) => touch.access === "edit" && touch.path === path);
    return !word.value.includes("://") && riskOfChanging(path) !== undefined && !isFollowed;
  });
}

/** An option that the entry lacks may write its file or run it, even in a read: `curl --hsts ~/.bashrc`. */
function handsOverOutsideFile({ args, reading, applied, place, where }: Circumstances): boolean {
  if (applied.some(({ use }) => use.shows ?? use.files === "changed")) return false;
  const outsidePathOf = (word: Word): string | undefined =>
    /^[/~$]|^\.\./.test(word.value) && liesOutside(word, place.cwd, where)
      ? touchOf("edit", word, where).path
      : undefined;
  const isSensitive = (path?: string): boolean => path !== undefined && riskOfChanging(path) !== undefined;
  // The `/app/db` of `aws ssm get-parameter --name=/app/db` is no file.
  const isFile = (path?: string): boolean =>
    path !== undefined && (isWithin(path, place.home) || TEMPORARY.test(path) || isSensitive(path));
  // Without the `=`, the next word may as well be an operand, so only a file that matters counts.
  return unlistedOptions(reading).some(({ name, value }) =>
    value
      ? isFile(outsidePathOf(value))
      : args.some((word, at) => args[at - 1]?.value === name && isSensitive(outsidePathOf(word))),
  );
}

/** A formatter's operands are not followed one by one, since it changes only their layout. */
function formatsOutside({ reading: { program, operands }, applied, place, where }: Circumstances): boolean {
  return (
    program.toolOf !== undefined &&
    applied.some(({ use }) => use.files === "named" && use.effects.includes("edits")) &&
    operands.some((word) => liesOutside(word, place.cwd, where))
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
  [
    ({ reading }) => unlistedOptions(reading).some(isOminous),
    "take an option that whyask does not know, whose name suggests a risk",
  ],
  [showsUnseenFile, "read a file that is known only when it runs"],
  [mayShowSecret, MAY_SHOW_SECRET],
  [namesSensitiveFile, "use a sensitive file in a way that whyask does not follow"],
  [handsOverOutsideFile, "hand a file from outside the project to an option that whyask does not know"],
  [formatsOutside, "change a file outside the project"],
  [changesUnseenFile, "change a file that is known only when it runs"],
];

/** Each completes "it lets the agent …". A command that is risky anyway has none. */
export function doubtsAbout(circumstances: Circumstances): string[] {
  if (circumstances.applied.some(({ use }) => isRiskyAction(use))) return [];
  return DOUBTS.filter(([holds]) => holds(circumstances)).map(([, does]) => does);
}
