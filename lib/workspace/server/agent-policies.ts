import { RULE_FILE_ENGINES } from "../../engines/rule-files";
import { writerOf } from "../../engines/writers";
import { fromHome, type Place } from "../../shell/paths";
import { InputError } from "../../trace/input-error";
import { agentFilesAt } from "../agent-files";
import { readTextFile } from "../files";
import type { AgentFile } from "../protocol";

/** The other agents' files, cut down as for a link, since one of them also holds API keys. */
export function agentFilesFor(place: Place): Promise<AgentFile[]> {
  const found = RULE_FILE_ENGINES.flatMap((engine) =>
    agentFilesAt(engine, place).map(async (path): Promise<AgentFile> => {
      const about = { agent: engine.name, path: fromHome(path, place) };
      try {
        const whole = { ...engine.create(about.path, await readTextFile(path)), context: place };
        return { ...about, policy: writerOf(whole).link?.strip?.(whole) ?? whole };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { ...about, problem: error.message };
      }
    }),
  );
  return Promise.all(found);
}
