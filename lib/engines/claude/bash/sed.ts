/** `p`, `5p` or `1,20p`. */
const PRINTS_LINES = /^(\d+(,\d+)?)?p$/;
/** One `s/old/new/`, with no flag that writes or executes. */
const SUBSTITUTES = /^s\/(?:[^/\\]|\\[^/])*\/(?:[^/\\]|\\[^/])*\/[gpimIM]*[1-9]?[gpimIM]*$/;
/** Text that could hide a command which writes or executes, as in `s/a/b/;w out`. */
const SUSPECT = /[^ -~]|[{};#]|[/\d,$]\s*!|\s[wWeE]/;

const QUIET_OPTION = /^-[Erz]*n|^--(quiet|silent)$/;
/** The only options that each of the three accepted uses may have. */
const PRINTING_OPTION = /^(-[nErz]+|--(quiet|silent|regexp-extended|posix))$/;
const FILTERING_OPTION = /^(-[Er]+|--(regexp-extended|posix))$/;
const EDITING_OPTION = /^(-[Eri]+|--(regexp-extended|posix|in-place))$/;

export interface SedCall {
  readonly script: string;
  readonly files: readonly string[];
  readonly options: readonly string[];
}

export function readSed(args: readonly string[]): SedCall {
  const options: string[] = [];
  const operands: string[] = [];
  const scriptFiles: string[] = [];
  let script: string | undefined;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    (arg.startsWith("-") ? options : operands).push(arg);
    if (arg === "-e" || arg === "--expression") script = args[++index] ?? "";
    else if (arg === "-f" || arg === "--file") {
      script = "";
      scriptFiles.push(args[++index] ?? "");
    }
  }
  return script === undefined
    ? { script: operands[0] ?? "", files: operands.slice(1), options }
    : { script, files: [...scriptFiles, ...operands], options };
}

function printsLines({ script, options }: SedCall): boolean {
  const isQuiet = options.some((option) => QUIET_OPTION.test(option));
  const hasOnlyKnown = options.every((option) => PRINTING_OPTION.test(option));
  return isQuiet && hasOnlyKnown && script.split(";").every((step) => PRINTS_LINES.test(step.trim()));
}

function substitutes({ script, options }: SedCall, known: RegExp): boolean {
  return options.every((option) => known.test(option)) && SUBSTITUTES.test(script) && !SUSPECT.test(script);
}

/** Printing numbered lines, or one substitution on standard input. Any other sed counts as writing its files. */
export function isReadOnlySed(args: readonly string[]): boolean {
  const sed = readSed(args);
  return printsLines(sed) || (sed.files.length === 0 && substitutes(sed, FILTERING_OPTION));
}

/** In a sed script, `w` writes a file and `e` executes a command. */
const WRITE_OR_EXECUTE_LETTER = /[wWeE]/;
const LIKE_TRANSLITERATION = /y./;
/** Any character can stand for the `/` of `s/a/b/w`. */
const LIKE_SUBSTITUTION_WITH_FLAG = /s(.).*?\1.*?\1.*[wWeE]/;
const LIKE_RISKY_COMMAND = /^([wWeE]|a$)|\s/;
/** Keeps the search for a substitution quick. */
const LONGEST_NAME_SEARCHED = 200;

/** Whether a file's name, taken for a script, might write or execute: `web.txt` reads as `w eb.txt`. */
function readsAsRiskyScript(name: string): boolean {
  const mightHaveFlag =
    WRITE_OR_EXECUTE_LETTER.test(name) &&
    (LIKE_TRANSLITERATION.test(name) ||
      LIKE_SUBSTITUTION_WITH_FLAG.test(name.slice(0, LONGEST_NAME_SEARCHED)));
  return mightHaveFlag || LIKE_RISKY_COMMAND.test(name);
}

/** What acceptEdits mode accepts: one substitution, in place or not. */
export function isSimpleSedEdit(args: readonly string[]): boolean {
  // Oddity "sed-file-as-script".
  // BSD's sed takes the word after -i as a suffix, and would then run the first file's name as the script.
  if (args[0] === "-i" && !args[1]?.startsWith("-") && readsAsRiskyScript(args[2] ?? "")) return false;
  return substitutes(readSed(args), EDITING_OPTION);
}
