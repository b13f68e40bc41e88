import { isWithin, resolvePath, type Place } from "../../shell/paths";

// Windows could not be recorded, so this follows the documentation: `C:\Users` is matched as `/c/Users`.

/** `C:\`, `c:/`, and the long form `\\?\C:\`. */
const DRIVE = /^(?:[\\/]{2}[?.][\\/])?([A-Za-z]):[\\/]/;
const POSIX_DRIVE = /^\/[a-z](\/|$)/i;

export function isWindowsPath(path: string): boolean {
  return DRIVE.test(path);
}

export function toPosixPath(path: string): string {
  const [drive, letter = ""] = DRIVE.exec(path) ?? [];
  return drive ? `/${letter.toLowerCase()}/${path.slice(drive.length).replaceAll("\\", "/")}` : path;
}

export function isOnDrive(resolved: string): boolean {
  return POSIX_DRIVE.test(resolved);
}

/** Resolves a path that may be written the Windows way. In a project on a drive, `\` separates in any path. */
export function resolveAnyPath(path: string, place: Place): string {
  return resolvePath(toPosixPath(isOnDrive(place.cwd) ? path.replaceAll("\\", "/") : path), place);
}

/** On a drive, letter case does not tell two folders apart. */
export function isInFolder(path: string, folder: string): boolean {
  return isWithin(path, folder) || (isOnDrive(folder) && isWithin(path.toLowerCase(), folder.toLowerCase()));
}

/** A short name such as `BACKUP~1`, a name that ends in a dot or a space, or a device as the extension. */
const WINDOWS_TRICK = /~\d|[.\s](\/|$)|\.(con|prn|aux|nul|com[1-9]|lpt[1-9])$/i;

/** Whether Windows could take this resolved path for another file. Claude Code was recorded to check it on Linux too. */
export function hasWindowsTrick(path: string): boolean {
  return WINDOWS_TRICK.test(path);
}
