import { locate, type Whereabouts } from "../shell/bash/locate";
import type { Word } from "../shell/bash/syntax";

// Windows' paths, in the form that Git Bash gives them.

/** `C:\Users` as `/c/Users`, so that it does not pass for a folder of the project. */
export function withoutDrive(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^([a-z]):(?=\/)/i, (_, drive: string) => `/${drive.toLowerCase()}`);
}

/** As `locate`. Where the shell itself is on a drive, `D:/app` is an absolute path. Elsewhere `D:` is a folder's name. */
export function locateOnDrives(word: Word, where: Whereabouts): string | undefined {
  const namesDrive =
    /^[a-z]:[\\/]/i.test(word.value) &&
    [where.cwd, where.home].some((folder) => /^\/[a-z](\/|$)/.test(folder ?? ""));
  return locate(namesDrive ? { ...word, value: withoutDrive(word.value) } : word, where);
}
