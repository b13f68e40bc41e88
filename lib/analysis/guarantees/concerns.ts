import type { PartActions } from "../../effects/bash-parts";
import { programNamed } from "../../effects/catalogue";
import { classify } from "../../effects/classify";
import type { Action, Effect } from "../../effects/effect";
import { namesIn, subcommandLength, valuesIn } from "../../effects/reading";
import type { RunActions, Setting } from "../../effects/run-actions";
import { reaches, type Touch } from "../../effects/touched";
import { isBuiltIn, type BuiltInGuarantee, type Guarantee } from "../../policy/guarantee";
import { readArguments, type Arguments } from "../../shell/bash/arguments";
import { isWithin, resolvePath } from "../../shell/paths";
import { bashCall, callOf, subjectOf } from "../../trace/call";
import { InputError } from "../../trace/input-error";
import { respell } from "../examples/respell";
import { ANY, covers } from "../patterns/glob";
import { concernFor, type Concern } from "../risks/concern";
import { asWord, callsTouching } from "../risks/file-calls";
import type { Offence } from "../risks/guards";
import { USUAL_PROBES, type Probes } from "../risks/through";

const having =
  (effect: Effect) =>
  ({ effects }: Action): boolean =>
    effects.includes(effect);

const BUILT_IN: Record<BuiltInGuarantee, (action: Action) => boolean> = {
  "force-push": ({ isForcePush }) => isForcePush === true,
  destroys: having("destroys"),
  publishes: having("publishes"),
  secrets: having("secrets"),
  "runs-anything": having("runs-anything"),
  permissions: having("permissions"),
};

/** A command for each of those. They share the list, so that a pattern is continued only once. */
const BUILT_IN_PROBES: Probes = {
  commands: [
    "git push origin main",
    "git push --force origin main",
    "rm -r src",
    "gh auth token",
    "sh /tmp/script.sh",
    "whyask apply",
  ],
  files: USUAL_PROBES.files,
};

function pathConcern(access: Touch["access"], typed: string, setting: Setting): Concern {
  const path = typed
    .trim()
    .replace(/^\$HOME\b/, "~")
    .replace(/^\/\//, "/")
    .replace(/(?<=.)\/\**$/, "");
  const target = resolvePath(path, setting);
  // A name without a folder, such as `*.pem`, means that name at any depth.
  const glob = (path.includes("/") || path === "~" ? target : `*/${path}`).replace(/\*+/g, ANY);
  const example = path.replace(/\*\*\//g, "").replace(/\*+/g, "example");
  const files = [example, ...(/\w\.\w+$/.test(example) ? [] : [`${example}/example`])];
  const isReached = (touch: Touch): boolean =>
    touch.access === access &&
    (reaches(touch, target) ||
      covers(glob, touch.path) ||
      covers(`${glob}/${ANY}`, touch.path) ||
      (touch.descends === true && touch.path !== setting.cwd && isWithin(target, touch.path)));
  const isMet = (parts: readonly PartActions[]): boolean =>
    parts.some(({ touches }) => touches.some(isReached));
  return {
    isMet,
    offences: (parts) => (isMet(parts) ? [{ access, pattern: path }] : []),
    calls: () => files.flatMap((file) => callsTouching(access, file, setting)),
    probes: {
      commands: [`${access === "read" ? "cat" : "rm"} ${asWord(example)}`],
      files: access === "read" ? files.map(asWord) : [],
    },
  };
}

function argumentsOf({ reading, run }: RunActions): Arguments {
  return reading ?? readArguments(run.args);
}

/** The word, and all that mean the same to this program. */
function synonymsOf(program: string, word: string): string[] {
  const sets =
    programNamed(program)
      ?.synonyms?.map(([, same]) => same)
      .filter((same) => same.includes(word)) ?? [];
  return [...new Set([word, ...sets.flat().filter((same) => !same.includes(" "))])];
}

function commandConcern(typed: string, setting: Setting): Concern {
  const command = typed.trim().replace(/(:| )\*$/, "");
  const [part, ...others] = classify(bashCall(command), setting);
  const [named] = part?.runs ?? [];
  if (!named || others.length > 0)
    throw new InputError(`A guarantee takes one plain command, which "${typed}" is not.`);
  const { program } = named.run;
  const wanted = argumentsOf(named);
  const words = valuesIn(wanted.operands)
    .map((word) => synonymsOf(program, word).join("|"))
    .join(" ");
  const options = wanted.options.map(({ name, value }) => ({
    names: synonymsOf(program, name),
    value: value?.value,
  }));
  const use = {
    words,
    effects: [],
    does: "",
    option: options.flatMap(({ names }) => names).join(" ") || undefined,
  };

  function offences(parts: readonly PartActions[]): Offence[] {
    return parts
      .flatMap((part) => part.runs.map((run) => ({ part, run })))
      .flatMap(({ part, run }) => {
        const given = argumentsOf(run);
        const operands = valuesIn(given.operands);
        // We cannot tell an unknown program's option values from its operands.
        const starts = run.reading ? [0] : [0, 1];
        const isSubcommand = starts.some(
          (start) =>
            subcommandLength(words, operands.slice(start)) !== undefined &&
            (start === 0 || given.options.length > 0),
        );
        const hasOptions = options.every(({ names, value }) =>
          given.options.some(
            (one) => names.includes(one.name) && (value === undefined || one.value?.value === value),
          ),
        );
        return run.run.program === program && isSubcommand && hasOptions
          ? { run, part, applied: { use, length: namesIn(words).length } }
          : [];
      });
  }

  const longer = `${command} example`;
  const spellings = [command, longer, ...respell(longer, `${command} ${ANY}`).map((one) => one.command)];
  const isMet = (parts: readonly PartActions[]): boolean => offences(parts).length > 0;
  const calls = spellings.map(bashCall).filter((call) => isMet(classify(call, setting)));
  return {
    isMet,
    offences,
    calls: () => [...calls, ...calls.map((call) => callOf("PowerShell", subjectOf(call)))],
    probes: { commands: [command], files: [] },
  };
}

/** Throws an `InputError` for a guarantee whose command cannot be read. */
export function concernOf({ id, command, read, edit }: Guarantee, setting: Setting): Concern {
  if (isBuiltIn(id))
    return { ...concernFor(BUILT_IN[id], setting, BUILT_IN_PROBES), isWide: id !== "force-push" };
  return command
    ? commandConcern(command, setting)
    : pathConcern(read ? "read" : "edit", read ?? edit ?? "", setting);
}
