import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, relative, resolve } from "node:path";
import { programWords } from "../engines/claude";
import type { HookInstall } from "../engines/engine";
import { quoteWord } from "../shell/bash/quote";
import { isWithin } from "../shell/paths";

function absolute(path: string): string {
  return resolve(path.replace(/^~(?=\/)/, homedir).replace(/^\$CLAUDE_PROJECT_DIR(?=\/)/, "."));
}

/**
 * How a hook names the program and the policy that were given from this folder. A project's settings are shared, so they
 * name its own files by relative paths. Any other settings hold in every project, and need absolute ones.
 */
export function hookInstall(program: string, policyPath: string, isForProject: boolean): HookInstall {
  const policyFile = resolve(policyPath);
  if (isForProject)
    return {
      program,
      policyFile: isWithin(policyFile, process.cwd()) ? relative(".", policyFile) : policyFile,
    };
  const words = programWords(program).map(({ text, isPath }) => (isPath ? absolute(text) : text));
  // Quoted even where it need not be, so that the words are not read as one path with spaces.
  return { program: words.map((word) => `''${quoteWord(word)}`).join(" "), policyFile };
}

/** The first file or program of the hook's command that this machine lacks. */
export function missingProgram(program: string): string | undefined {
  const isOnPath = (name: string): boolean =>
    (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, name)));
  return programWords(program).find(({ text, isPath }, index) =>
    isPath ? !existsSync(absolute(text)) : index === 0 && !isOnPath(text),
  )?.text;
}
