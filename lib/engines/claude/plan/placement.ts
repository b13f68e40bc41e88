import { editsOfGrant, type FileEdit, type Grant, type Target } from "../../../analysis/plan";
import type { Source } from "../context";
import type { ClaudePolicy } from "../policy";
import { compiledFor } from "../read-policy";
import { takesAllows } from "../suggest/file";
import type { Candidate } from "./candidate";
import type { Targets } from "./past";

export interface Spot {
  readonly source: Source;
  readonly file: string;
}

/** The first of these files that the target has, and in which an allow rule would be in force. */
export function spotIn({ policy, files }: Target<ClaudePolicy>, sources: readonly Source[]): Spot[] {
  const source = sources.find((one) => files[one] !== undefined && takesAllows(compiledFor(policy), one));
  return source ? [{ source, file: files[source] ?? "" }] : [];
}

export function distinctSpots(spots: readonly Spot[]): Spot[] {
  return [...new Map(spots.map((spot) => [spot.file, spot])).values()];
}

/** A repository and its worktrees share a local file. Folders that are gone have none, and count as one. */
function repositoriesOf(targets: Targets): number {
  return new Set(targets.map(({ files }) => files.local ?? files.project)).size;
}

/** A project's own build tools and folders, as against git, gh and the like, which are the same everywhere. */
function isTheProjects({ kind, effects }: Candidate): boolean {
  return kind === "inside" || effects.includes("builds") || effects.includes("installs");
}

/** The user file for what the projects share, the local one for a personal path, and else the team's. */
export function spotsFor(candidate: Candidate, users: Targets, all: Targets): Spot[] {
  const [using, total] = [repositoriesOf(users), repositoriesOf(all)];
  const isShared = isTheProjects(candidate) ? using > 1 && using === total : using > 1 || total === 1;
  const isTeams = candidate.kind === "command" || candidate.kind === "inside";
  const own: Source[] = isTeams && !candidate.isPersonal ? ["project", "local"] : ["local"];
  // In the user file, `/src` would start at the file's own folder.
  if (candidate.isPersonal || candidate.kind === "inside")
    return distinctSpots(users.flatMap((one) => spotIn(one, own)));
  const sources: Source[] = isShared ? ["user", ...own, "project"] : [...own, "project"];
  return distinctSpots(users.flatMap((one) => spotIn(one, sources)));
}

export function editsAt(spots: readonly Spot[], grant: Grant): FileEdit[] {
  return spots.flatMap(({ source, file }) => editsOfGrant(grant, source).map((edit) => ({ file, edit })));
}
