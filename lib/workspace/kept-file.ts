import { join } from "node:path";
import { isClaudePolicy, type ClaudePolicy } from "../engines/claude";
import { readPolicyFile } from "../formats/policy-file";
import { InputError } from "../trace/input-error";
import { textIfAny } from "./files";
import { KEPT_FILE, withKept } from "./kept";

export interface KeptFile {
  readonly policy: ClaudePolicy;
  readonly keptPath: string;
  readonly keptFile?: string;
  /** Why it cannot be read. It may quote the file. */
  readonly keptProblem?: string;
  /** It is another engine's policy, such as the one that a hook gates with. */
  readonly isTaken?: boolean;
}

/** A project's policy with what is kept beside its settings. */
export async function withKeptFile(policy: ClaudePolicy): Promise<KeptFile> {
  const keptPath = join(policy.context.cwd, KEPT_FILE);
  try {
    const keptFile = await textIfAny(keptPath);
    if (keptFile?.trim() && !isClaudePolicy(readPolicyFile(keptFile, keptPath)))
      return { policy, keptPath, isTaken: true };
    return { policy: withKept(policy, keptFile, keptPath), keptPath, keptFile };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { policy, keptPath, keptProblem: error.message };
  }
}
