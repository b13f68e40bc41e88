import { lstatSync, readlinkSync } from "node:fs";

/** What the symbolic link at this path holds, or "" if it is no link. */
function readLinkOnDisk(path: string): string {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : "";
  } catch {
    // A name that is too long, or lies under a file, names no link.
    return "";
  }
}

/** The engine spells a path on a drive as `/c/…`, which Windows does not know. */
export const readLink = process.platform === "win32" ? undefined : readLinkOnDisk;
