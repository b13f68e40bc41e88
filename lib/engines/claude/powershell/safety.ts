import type { Construct, ConstructKind, Part, Word } from "../../../shell/powershell/syntax";
import { because, reworded, type StageOutcome } from "../causes";
import type { CompiledClaude } from "../compiled";
import { words } from "../word-lists";
import { nameOf, valuesOf } from "./match";
import { cmdletPaths } from "./path-arguments";
import { resolveWord, type Marked } from "./path-checks";

/** No rule for the command allows these: they run or load code, or change what a later name means. */
const RISKY = words(`
  add-type foreach-object get-module import-module install-module install-script save-module update-module
  invoke-command invoke-expression invoke-item invoke-cimmethod invoke-wmimethod new-alias set-alias new-variable
  set-variable new-object start-job start-threadjob register-scheduledtask start-bitstransfer powershell pwsh`);

/** Arguments that make a command as risky as those. */
const RISKY_ARGUMENTS = new Map([
  ["start-process", /(^| )(-v\w*[ :]runas|(\S*[\\/])?(pwsh|powershell)(\.exe)?)( |$)/i],
  ["certutil", /[-/]urlcache/i],
  ["bitsadmin", /\/transfer/i],
  ["new-item", /(^| )-(it\w*|ty\w*)[ :](sy|j|h)/i],
]);

/** The registry, the environment and the other drives that hold no files. */
const OTHER_PROVIDER = /^((env|hklm|hkcu|function|alias|variable|cert|wsman):|([\w.]+\\)?registry::)/i;
const CHANGES_DIRECTORY = words("set-location push-location pop-location new-psdrive");
const UNPACKS = words("tar bsdtar unzip 7z 7za gzip gunzip expand-archive");
const COPIES_TREES = words("xcopy robocopy");
const GIT_FILE = /^(\.git(\/|$)|head$)/i;
const GIT_FOLDER = /^(objects|refs|hooks)(\/|$)/i;

const isGit = (part: Part): boolean => nameOf(part) === "git";

function gitFileWritten(compiled: CompiledClaude, part: Part, all: readonly Part[]): Word | undefined {
  const named = nameOf(part) === "remove-item" ? undefined : cmdletPaths(part);
  if (named?.access !== "Edit") return undefined;
  const project = `${compiled.context.cwd}/`;
  return named.paths.find(({ value }) => {
    const path = resolveWord(compiled, value);
    const relative = path.startsWith(project) ? path.slice(project.length) : "";
    return GIT_FILE.test(relative) || (GIT_FOLDER.test(relative) && all.some(isGit));
  });
}

/** What makes a command prompt whatever rule names it, other than where its paths lead. */
export function whyUnsafe(compiled: CompiledClaude, part: Part, all: readonly Part[]): Marked | undefined {
  const name = nameOf(part);
  if (part.name.kind === "computed") return [because("powershell-syntax", part.name.text), part.name];
  if (RISKY.has(name)) return [because("risky-cmdlet", part.name.text), part.name];
  if (RISKY_ARGUMENTS.get(name)?.test(valuesOf(part).join(" ")))
    return [because("risky-cmdlet", part.text), part];
  const provided = part.args
    .flatMap((word) => (word.kind === "parameter" ? word.items : word))
    .find(({ value }) => OTHER_PROVIDER.test(value));
  if (provided)
    return [
      reworded("unknown-path", provided.value, "{} is no file, so path rules cannot vouch for it."),
      provided,
    ];
  if (all.length > 1 && CHANGES_DIRECTORY.has(name))
    return [
      reworded("cd-unknown", part.text, "In PowerShell, {} prompts on a line with any other command."),
      part,
    ];
  if (all.length > 1 && UNPACKS.has(name))
    return [
      reworded(
        "unknown-path",
        part.name.text,
        "What {} unpacks could change what the rest of the line does.",
      ),
      part.name,
    ];
  if (COPIES_TREES.has(name) && all.some(isGit))
    return [
      reworded("git-structure", part.name.text, "What {} copies could be taken by git for a repository."),
      part.name,
    ];
  const gitFile = gitFileWritten(compiled, part, all);
  return (
    gitFile && [
      reworded(
        "git-structure",
        gitFile.value,
        "It writes {}, which git could take for a repository's own file.",
      ),
      gitFile,
    ]
  );
}

/** A list passes only when nothing in its text could begin an expression, even in quotes. */
const MAY_HOLD_AN_EXPRESSION = /[$(@{[]/;
const ACTION_PARAMETERS = ["erroraction", "warningaction", "informationaction", "progressaction"];
const ACTION_ALIASES = words("ea wa infa proga");
const QUIET_ACTIONS = words("silentlycontinue stop continue ignore 0 1 2 4");
const VARIABLE_PARAMETER = /^-((out|error|warning|information|pipeline)v\w*|ov|ev|wv|iv|pv)$/i;
const SPECIAL_VARIABLE = /preference$|^\+?(\w+:)?ps|^\+?env:/i;
/** One of PowerShell's usual verbs, which tells a cmdlet from a program such as `ts-node`. */
const CMDLET_NAME =
  /^(get|set|new|add|remove|clear|copy|move|rename|select|sort|where|group|measure|compare|format|out|write|read|test|invoke|start|stop|restart|wait|convert\w*|import|export|join|split|resolve|push|pop|tee|expand|compress|update)-/;

/** `-ErrorAction Break` opens the debugger. Claude Code takes the `-in` of `Where-Object` for `-InformationAction` too. */
function changesTheSession(part: Part, parameter: Word, value: Word | undefined): boolean {
  if (!value) return false;
  if (VARIABLE_PARAMETER.test(parameter.value)) return SPECIAL_VARIABLE.test(value.value);
  const [typed, given] = [parameter.value.slice(1).toLowerCase(), value.value.toLowerCase()];
  const isAction = ACTION_ALIASES.has(typed) || ACTION_PARAMETERS.some((name) => name.startsWith(typed));
  return isAction && (given === "break" || (CMDLET_NAME.test(nameOf(part)) && !QUIET_ACTIONS.has(given)));
}

/** An argument that no pattern vouches for. */
export function whyUnvouched(part: Part): Marked | undefined {
  for (const [index, word] of part.args.entries()) {
    const [attached] = word.kind === "parameter" ? word.items : [];
    if (word.kind === "computed" || attached?.kind === "computed")
      return [because("variable", (attached ?? word).text), word];
    if (attached?.kind === "list" || (word.kind === "list" && MAY_HOLD_AN_EXPRESSION.test(word.text)))
      return [because("syntax", word.text), word];
    if (word.kind === "parameter" && changesTheSession(part, word, attached ?? part.args[index + 1]))
      return [because("syntax", word.text), word];
  }
  return part.args.some(({ value }) => value === "--%")
    ? [because("powershell-syntax", "--%"), part]
    : undefined;
}

/** An exact rule for the whole line can allow these, and no others. */
const NEEDS_AN_EXACT_RULE = new Set<ConstructKind>(["expression", "assignment", "keyword", "hashtable"]);
const CALLS_OR_SETS_ENVIRONMENT = /\.\w+\(|::|^\$\{?env:/i;
const LONGEST_SHOWN = 60;

export function whyNotAnalysed({ kind, text }: Construct): StageOutcome {
  const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  if (kind === "directive") return because("loads-code", shown);
  return because(
    NEEDS_AN_EXACT_RULE.has(kind) && !CALLS_OR_SETS_ENVIRONMENT.test(text) ? "syntax" : "powershell-syntax",
    shown,
  );
}
