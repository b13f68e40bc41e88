const PRINTS_LINES = /^(\d+(,\d+)?)?p$/;
const SUBSTITUTES = /^s\/(?:[^/\\]|\\[^/])*\/(?:[^/\\]|\\[^/])*\/[gpimIM]*[1-9]?[gpimIM]*$/;
/** Text that could hide a command which writes or executes. */
const SUSPECT = /[^ -~]|[{};#]|[/\d,$]\s*!|\s[wWeE]/;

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
    else if (arg === "-f" || arg === "--file") [script] = ["", scriptFiles.push(args[++index] ?? "")];
  }
  return script === undefined
    ? { script: operands[0] ?? "", files: operands.slice(1), options }
    : { script, files: [...scriptFiles, ...operands], options };
}

function printsLines({ script, options }: SedCall): boolean {
  const isQuiet = options.some((option) => /^-[Erz]*n|^--(quiet|silent)$/.test(option));
  const hasOnlyKnown = options.every((option) =>
    /^(-[nErz]+|--(quiet|silent|regexp-extended|posix))$/.test(option),
  );
  return isQuiet && hasOnlyKnown && script.split(";").every((step) => PRINTS_LINES.test(step.trim()));
}

function substitutes({ script, options }: SedCall, known: RegExp): boolean {
  return options.every((option) => known.test(option)) && SUBSTITUTES.test(script) && !SUSPECT.test(script);
}

/** Printing numbered lines, or one substitution on standard input. Any other sed counts as writing its files. */
export function isReadOnlySed(args: readonly string[]): boolean {
  const sed = readSed(args);
  return (
    printsLines(sed) || (sed.files.length === 0 && substitutes(sed, /^(-[Er]+|--(regexp-extended|posix))$/))
  );
}

/** Whether a file's name, taken for a script, might write or execute. */
function readsAsRiskyScript(name: string): boolean {
  const mightHaveFlag =
    /[wWeE]/.test(name) && (/y./.test(name) || /s(.).*?\1.*?\1.*[wWeE]/.test(name.slice(0, 200)));
  return mightHaveFlag || /^([wWeE]|a$)|\s/.test(name);
}

/** What acceptEdits mode accepts: one substitution, in place or not. */
export function isSimpleSedEdit(args: readonly string[]): boolean {
  // BSD's sed takes the word after -i as a suffix, and would then run the first file's name as the script.
  if (args[0] === "-i" && !args[1]?.startsWith("-") && readsAsRiskyScript(args[2] ?? "")) return false;
  return substitutes(readSed(args), /^(-[Eri]+|--(regexp-extended|posix|in-place))$/);
}
