import ignore from "ignore";

// The `ignore` library tries every way to share a path's folders among the `**` of a pattern, which for a dozen
// of them takes hours. The first place that fits is always as good as any, so that one is picked here.

const GLOBSTARS = /(?<=^|\/)(?:\*{2,}\/)+/;
const FEW_ENOUGH = 2;

export function hasManyGlobstars(glob: string): boolean {
  return glob.includes("**") && glob.split("**").length - 1 > FEW_ENOUGH;
}

/**
 * A pattern that covers this relative path exactly when `glob` does, in which every globstar but the last is a
 * fixed number of folders. Absent when the glob cannot cover the path.
 */
export function pinGlobstars(glob: string, path: string): string | undefined {
  const [start = "", ...runs] = glob.split(GLOBSTARS);
  const last = runs.pop();
  if (last === undefined) return glob;
  const names = path.split("/");
  const depthOf = (run: string): number => run.split("/").filter((name) => name !== "").length;
  let [pinned, at] = [start, depthOf(start)];
  for (const run of runs) {
    const [matcher, depth] = [ignore({ allowRelativePaths: true }).add([`/${run}`]), depthOf(run)];
    for (; !matcher.ignores(`${names.slice(at, at + depth).join("/")}/`); at++, pinned += "*/")
      if (at + depth >= names.length) return undefined;
    pinned += run;
    at += depth;
  }
  return `${pinned}**/${last}`;
}
