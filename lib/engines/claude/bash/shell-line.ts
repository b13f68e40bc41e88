import { parseShell } from "../../../shell/bash/parse";
import type { Script } from "../../../shell/bash/syntax";
import type { CompiledClaude } from "../compiled";
import { commandsOf, type Command } from "./command";
import { findDirectoryChange, type DirectoryChange } from "./directory";
import { collect, type MarkedOutcome } from "./marked";
import { checkSyntax } from "./syntax-checks";
import { setVariables, type SetVariables } from "./variables";

/** A Bash line as Claude Code reads it, before any rule is tried. */
export interface ShellLine {
  readonly compiled: CompiledClaude;
  readonly text: string;
  readonly script: Script;
  readonly commands: readonly Command[];
  readonly variables: SetVariables;
  readonly cd: DirectoryChange | undefined;
  /** What keeps Claude Code from reducing the line to a list of known commands. */
  readonly unreadable: readonly MarkedOutcome[];
  /** Nothing is unreadable. Only then are the paths in its commands checked. */
  readonly isAnalysed: boolean;
}

export function readShellLine(compiled: CompiledClaude, text: string): ShellLine {
  const script = parseShell(text);
  const variables = setVariables(script);
  const commands = commandsOf(text, script, compiled.context.home, variables);
  const unreadable = collect(text, (report) =>
    checkSyntax({ text, variables, report }, script, commands, compiled.context),
  );
  const cd = findDirectoryChange(commands, compiled);
  return { compiled, text, script, commands, variables, cd, unreadable, isAnalysed: unreadable.length === 0 };
}
