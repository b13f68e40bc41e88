import { accessSync, constants, existsSync } from "node:fs";
import type { Finding } from "../analysis/findings/finding";
import { compiledFor, hookScripts, isClaudePolicy, nameOf, textOf, type HookScript } from "../engines/claude";
import { located } from "../policy/json-tree";
import type { Policy } from "../policy/policy";

function whyCannotStart({ path, isProgram }: HookScript): string | undefined {
  if (!existsSync(path)) return "does not exist";
  try {
    if (isProgram) accessSync(path, constants.X_OK);
    return undefined;
  } catch {
    return "is not executable";
  }
}

/** Hooks whose script is not on this machine. It only looks at the file, and never runs it. */
export function findMissingScripts(policy: Policy): Finding[] {
  // A policy file may describe another machine, and Git Bash has paths of its own.
  if (!isClaudePolicy(policy) || !existsSync(policy.context.cwd) || process.platform === "win32") return [];
  const loaded = compiledFor(policy).files.filter(({ status }) => status === "loaded");
  return loaded.flatMap((file) =>
    hookScripts(textOf(policy, file), policy.context).flatMap((script): Finding[] => {
      const why = whyCannotStart(script);
      if (why === undefined) return [];
      return [
        {
          code: "missing-script",
          setting: { source: file.source, file: file.path, at: script },
          severity: "warning",
          heading: [`Hooks in the ${nameOf(file)} whose script cannot start`],
          message: [
            located(script, `This ${script.event} hook runs `),
            { code: script.path },
            `, which ${why}.`,
          ],
        },
      ];
    }),
  );
}
