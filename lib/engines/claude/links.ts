import { readLink } from "#disk";
import { resolvePath } from "../../shell/paths";
import { remembered } from "../../trace/remembered";
import type { Machine } from "./context";

/** As many as Linux follows before it gives up. */
export const MOST_LINKS = 40;

/** The symbolic links that bear on a policy: those on the disk if it is at hand, else those that the policy lists. */
export class Links {
  /** Each path that was looked at, and what it holds, which is "" for all but a link. */
  readonly met: Map<string, string>;
  readonly readDisk: typeof readLink;

  constructor(machine: Machine | undefined) {
    this.readDisk = machine?.isHere ? readLink : undefined;
    this.met = new Map(this.readDisk ? [] : Object.entries(machine?.links ?? {}));
  }

  /**
   * The resolved path as it is given, and then as it reads after each link on the way, so the real one is last.
   * Links that go round in a circle give more than `MOST_LINKS`.
   */
  spellingsOf(path: string): string[] {
    const { met, readDisk } = this;
    const spellings = [path];
    const ahead = readDisk || met.size > 0 ? path.split("/") : [];
    for (let folder = "/"; ahead.length > 0 && spellings.length <= MOST_LINKS;) {
      const next = resolvePath(`./${ahead.shift()}`, { home: "/", cwd: folder });
      const target = readDisk ? remembered(met, next, () => readDisk(next)) : met.get(next);
      if (!target) folder = next;
      else {
        if (target.startsWith("/")) folder = "/";
        ahead.unshift(...target.split("/"));
        spellings.push(resolvePath(`./${ahead.join("/")}`, { home: "/", cwd: folder }));
      }
    }
    return spellings;
  }

  realPathOf(path: string): string {
    return this.spellingsOf(path).at(-1) ?? path;
  }

  /** Whether the path's last part is itself a link. */
  isLink(path: string): boolean {
    const cut = path.lastIndexOf("/");
    return this.spellingsOf(this.realPathOf(path.slice(0, cut)) + path.slice(cut)).length > 1;
  }
}
