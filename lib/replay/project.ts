/** Past this length, the name of a transcripts' folder is cut and ends in a hash. */
const LONGEST_NAME = 200;

/** How the name of the folder that holds a project's transcripts begins. Several projects can share one. */
export function historyNameOf(project: string): string {
  return project.replace(/[^a-zA-Z0-9]/g, "-").slice(0, LONGEST_NAME);
}

/**
 * Where a session began, given the first `cwd` in its transcript. That may lie further down already, as a subagent's
 * does, so the name of the transcript's folder decides where it can.
 */
export function projectAt(firstCwd: string, fileName: string): string {
  const folders = new Set(fileName.split(/[\\/]/));
  const above = [...firstCwd.matchAll(/(?<=.)(?=[\\/]|$)/g)].map(({ index }) => firstCwd.slice(0, index));
  return above.findLast((folder) => folders.has(historyNameOf(folder))) ?? firstCwd;
}
