import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { SOURCES, withHiddenValues, type ClaudePolicy } from "../../engines/claude";
import { loadPolicy, type LoadedPolicy } from "../../engines/load";
import type { Place } from "../../shell/paths";
import { readWorkspace, type Workspace } from "../find";
import { withKeptFile } from "../kept-file";
import type { Look, ProjectFiles } from "../protocol";
import { RecentPrompts } from "../recent-prompts";
import { sessionsNear, subagentsOf } from "../sessions";
import { callsForPage } from "./calls-for-page";

const PROMPTS_LISTED = 20;
/** The list is looked at twice a second, so it goes no further back than this. */
const REACH = { sessions: 8, bytes: 4_000_000 };

export interface RealFiles {
  readonly workspace: Workspace;
  readonly keptPath: string;
  readonly keptFile: string | undefined;
  readonly shown: ProjectFiles;
}

/** Differs after any change to one of these files or folders. */
function stampOf(paths: readonly string[]): string {
  const stamps = paths.map((path) => {
    try {
      const { ino, size, mtimeMs, ctimeMs } = statSync(path);
      return [ino, size, mtimeMs, ctimeMs];
    } catch {
      return [];
    }
  });
  return JSON.stringify(stamps);
}

function hidingSecrets(policy: ClaudePolicy): ClaudePolicy {
  const settings = Object.entries(policy.settings).map(([source, text]) => [source, withHiddenValues(text)]);
  const moreSettings = policy.moreSettings?.map((file) => ({ ...file, text: withHiddenValues(file.text) }));
  return { ...policy, settings: Object.fromEntries(settings), ...(moreSettings && { moreSettings }) };
}

function lastChange({ paths }: Workspace): number | undefined {
  const times = SOURCES.flatMap(
    (source) => statSync(paths[source] ?? "", { throwIfNoEntry: false })?.mtimeMs ?? [],
  );
  return times.length === 0 ? undefined : Math.max(...times);
}

export async function readRealFiles(place: Place): Promise<RealFiles> {
  const workspace = await readWorkspace(place);
  const { policy, keptPath, keptFile, keptProblem, isTaken } = await withKeptFile(
    hidingSecrets(workspace.policy),
  );
  const whyNot = isTaken
    ? "holds a policy of another kind."
    : keptProblem && "cannot be read. Run whyask test to see why.";
  const shown = {
    policy,
    paths: { ...workspace.paths, kept: keptPath },
    keeps: keptFile !== undefined,
    keptProblem: whyNot && `${keptPath} ${whyNot}`,
    changedAt: lastChange(workspace),
  };
  return { workspace, keptPath, keptFile, shown };
}

/** One project that a page is looking at. Its files are read again only when one of them has changed. */
export class OpenProject {
  readonly #place: Place;
  readonly #prompts = new RecentPrompts();
  #files:
    { stamp: string; watched: readonly string[]; shown: ProjectFiles; policy: LoadedPolicy } | undefined;
  #last: { stamp: string; look: Look } | undefined;
  #looking: Promise<Look> | undefined;

  constructor(place: Place) {
    this.#place = place;
  }

  /** One at a time, so that no answer is older than its question. */
  look(): Promise<Look> {
    const again = (): Promise<Look> => this.#look();
    return (this.#looking = this.#looking?.then(again, again) ?? again());
  }

  async #look(): Promise<Look> {
    const { home, cwd } = this.#place;
    // The stamp is taken first, so that a change during the reading shows next time.
    const filesStamp = stampOf(this.#files?.watched ?? []);
    if (this.#files?.stamp !== filesStamp) {
      const { workspace, keptPath, shown } = await readRealFiles(this.#place);
      const watched = [...workspace.watched, keptPath];
      this.#files = { stamp: filesStamp, watched, shown, policy: await loadPolicy(workspace.policy) };
    }
    const { shown, policy } = this.#files;
    const sessions = sessionsNear(home, cwd);
    const stamp = JSON.stringify([filesStamp, sessions, sessions.slice(0, REACH.sessions).map(subagentsOf)]);
    if (this.#last?.stamp === stamp) return this.#last.look;
    const found = await this.#prompts.find({
      sessions,
      policyOf: async (project) => (project === cwd ? policy : undefined),
      count: PROMPTS_LISTED,
      reach: REACH,
    });
    const prompts = callsForPage(found, policy);
    const version = createHash("sha256")
      .update(JSON.stringify([shown, prompts]))
      .digest("base64url");
    this.#last = { stamp, look: { version, files: shown, prompts } };
    return this.#last.look;
  }
}
