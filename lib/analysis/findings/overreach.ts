import { bashCall, type Call } from "../../trace/call";
import type { Sentence } from "../../trace/sentence";
import { ANY, covers, headOf, type Glob } from "../patterns/glob";
import { escapesOf } from "./escapes";

/** Something that an allow rule lets through, and that its author is unlikely to have had in mind. */
export interface Overreach {
  readonly call: Call;
  readonly why: Sentence;
}

export const HIDDEN_COMMAND = "bash -c 'rm -r src'";

function escapesThrough(glob: Glob): Overreach[] {
  const program = /^(?:\w+=\S* )*[^ ]+/.exec(headOf(glob))?.[0];
  if (program === undefined || !glob.endsWith(ANY)) return [];
  return escapesOf(program.replace(/^.* /, ""))
    .map(({ args, lets }) => ({ command: `${program} ${args}`, lets }))
    .filter(({ command }) => covers(glob, command))
    .map(({ command, lets }) => ({ call: bashCall(command), why: [`It also lets the agent ${lets}.`] }));
}

/** An interpreter that is given no script runs its standard input, so even an exact rule for it is broad. */
function pipedCode(glob: Glob): Overreach[] {
  const program = /^([^ \0]+)( -s?)?$/.exec(glob)?.[1];
  const escape = escapesOf(program ?? "").find(({ args }) => /^-[cer] /.test(args));
  const why = [`It also lets the agent ${escape?.lets} that it pipes in.`];
  return escape ? [{ call: bashCall(`cat downloaded.txt | ${glob}`), why }] : [];
}

/** A wildcard where the program or its subcommand belongs, with more of the pattern after it. */
function earlyWildcard(glob: Glob): Overreach[] {
  const head = headOf(glob);
  const rest = glob.slice(head.length + 1).replaceAll(ANY, "example");
  if (head === glob) return [];
  if (head === "") {
    const why = ["It names no program, so any command passes that has the right words added."];
    return [{ call: bashCall(`${HIDDEN_COMMAND} ${rest.trimStart()}`.trimEnd()), why }];
  }
  // Whatever comes before `--help` only prints its help.
  if (rest === "" || !/^\S+ $/.test(head) || /^ --help\b/.test(rest)) return [];
  const why = [
    "Its wildcard stands before the subcommand, so it matches other subcommands and their options too.",
  ];
  const word = /^ (\w[\w-]*)/.exec(rest)?.[1];
  return escapesOf(head.trim())
    .flatMap(({ args, name }) => [
      ...(name && word ? [args.replace(name, word)] : []),
      `${args} ${rest.trimStart()}`,
    ])
    .map((args) => head + args)
    .filter((command) => covers(glob, command))
    .map((command) => ({ call: bashCall(command), why }));
}

/** What allowing the commands that this glob matches also lets through. */
export function commandOverreach(glob: Glob): Overreach[] {
  return [...earlyWildcard(glob), ...escapesThrough(glob), ...pipedCode(glob)];
}
