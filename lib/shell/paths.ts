/** Where a command runs. Both paths are absolute, with forward slashes. */
export interface Place {
  readonly home: string;
  readonly cwd: string;
}

/** The absolute path that `path` names, by its text alone: no link is followed. */
export function resolvePath(path: string, { home, cwd }: Place): string {
  const isInHome = path === "~" || path.startsWith("~/");
  const full = isInHome ? home + path.slice(1) : path.startsWith("/") ? path : `${cwd}/${path}`;
  if (!/\/(\.\.?)?(\/|$)/.test(full)) return full;
  const segments: string[] = [];
  for (const segment of full.split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return `/${segments.join("/")}`;
}

/** Whether `path` is `directory` or lies under it. Both are resolved. */
export function isWithin(path: string, directory: string): boolean {
  return (
    directory === "/" || path === directory || (path.startsWith(directory) && path[directory.length] === "/")
  );
}

/** The path as people write it, with `~` for their home. */
export function fromHome(path: string, { home }: Place): string {
  return path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}
