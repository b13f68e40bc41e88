import { basename, join } from "node:path";
import { isWithin } from "../../../shell/paths";
import { plainText } from "../../../trace/sentence";
import type { Changes, FileChange, Target } from "../changes/changes";
import { outermost } from "./file-system";
import { PossibleTree, TooManyPlaces } from "./possible-tree";

const DEVICE = /^\/(dev(?!\/shm\/)|proc|sys)\//;
const MAX_ROUNDS = 5;

/** Works out which real paths a line's changes may come to. */
export class ChangedPaths {
  readonly notCovered = new Set<string>();
  private readonly tree: PossibleTree;
  /** Folders that may have been moved away, perhaps with the shell inside. */
  private readonly moved = new Set<string>();

  constructor({ seen, notCovered, isUnordered }: Changes) {
    this.tree = new PossibleTree(isUnordered);
    for (const gap of notCovered) this.notCovered.add(plainText(gap));
    try {
      // In a loop or a pipe, a change may also come after those that follow it in the text.
      for (let round = 1, count = -1; count !== this.paths.length; round++) {
        if (round > MAX_ROUNDS) throw new TooManyPlaces();
        count = this.paths.length;
        for (const change of seen) this.apply(change);
        if (!isUnordered) break;
      }
    } catch (error) {
      if (!(error instanceof TooManyPlaces)) throw error;
      this.notCovered.add("some of its paths, which could lead to too many places to follow");
    }
  }

  get paths(): string[] {
    return outermost([...this.tree.changed]);
  }

  /** Whether the line may change anything on the way to a folder. */
  disturbs(folder: string): boolean {
    return this.passes(folder, this.tree.changed);
  }

  /** Whether the line may move a folder, or one that it lies in. */
  moves(folder: string): boolean {
    return this.passes(folder, this.moved);
  }

  private passes(folder: string, places: ReadonlySet<string>): boolean {
    if (places.size === 0) return false;
    try {
      const passed = new Set<string>();
      this.tree.follow(folder, passed);
      return [...passed].some((entry) => places.has(entry));
    } catch (error) {
      if (error instanceof TooManyPlaces) return true;
      throw error;
    }
  }

  private apply(change: FileChange): void {
    const paths = this.expand(change).filter((path) => this.isOrdinary(path));
    if (change.sources) return this.transfer(paths, change);
    for (const path of paths)
      if (change.makesParents) this.createWithParents(path);
      else for (const entry of this.tree.entries(path)) this.alter(entry, change);
  }

  private expand({ path, pattern, mayBeOption }: Target): string[] {
    if (pattern === undefined) return [path];
    const { tree } = this;
    const matches = tree.matches(pattern);
    const option = mayBeOption && matches.find((match) => basename(match).startsWith("-"));
    if (option) this.notCovered.add(`what follows if ${option} is taken for an option`);
    // With no match the pattern itself is the name, as in `touch *.new`.
    const isSure = (match: string): boolean =>
      tree.entries(match).every((entry) => tree.onDisk(entry) && !tree.hasChanged(entry));
    return matches.some(isSure) ? matches : [...matches, path];
  }

  private alter(entry: string, { action, isRecursive, backupSuffix }: FileChange): void {
    const reached = action === "remove" || action === "replace" ? [entry] : this.tree.landings(entry);
    for (const path of reached) {
      const stats = this.tree.onDisk(path);
      if ((action === "create" || action === "mkdir") && stats && !this.tree.hasChanged(path)) continue;
      if (action === "write" || action === "chmod") this.noteOtherNames(path);
      if (action === "chmod" && stats?.isDirectory()) this.notCovered.add(`the mode of the folder ${path}`);
      if (action === "mkdir") this.saveNewFolder(path);
      else this.save(path, isRecursive);
      if (backupSuffix) this.arrive(path + backupSuffix, [path], false);
    }
  }

  private createWithParents(path: string): void {
    const names = path.split("/");
    for (let count = 2; count <= names.length; count++)
      for (const entry of this.tree.entries(names.slice(0, count).join("/")))
        if (!this.tree.onDisk(entry) || this.tree.hasChanged(entry)) this.saveNewFolder(entry);
  }

  /** Any match of a glob at the end may come last, and so be the destination. The others are then sources. */
  private transfer(paths: readonly string[], change: FileChange): void {
    const given = (change.sources ?? []).flatMap((source) => this.expand(source));
    // Only one of these happens, so each is worked out before any is taken as done.
    const placements = paths.flatMap((path) =>
      [...given, ...paths.filter((other) => other !== path)].flatMap((source) => {
        const origins = change.action === "link" ? [] : this.tree.entries(source);
        return this.destinations(source, path, change).map((destination) => ({
          source,
          origins,
          destination,
        }));
      }),
    );
    for (const { source, origins, destination } of placements)
      if (change.action === "copy") this.copy(origins, destination, change);
      else if (change.action === "move") {
        this.arrive(destination, origins, true);
        for (const origin of origins) this.moved.add(origin);
      } else if (this.save(destination)) this.tree.link(destination, source);
  }

  /** `cp`, `mv` and `ln` put a source inside a folder, and otherwise at the path itself. */
  private destinations(source: string, path: string, { isExact }: FileChange): string[] {
    const { tree } = this;
    const inside = (isExact ? [] : tree.follow(path)).filter((folder) => tree.mayBeFolder(folder));
    const isSureFolder = inside.length > 0 && !this.disturbs(path);
    // With a slash at its end, a link may be replaced or be followed.
    const spellings = isSureFolder ? [] : new Set([path, path.replace(/(?<=[^/])\/+$/, "")]);
    const itself = [...spellings].flatMap((one) => tree.entries(one));
    // `cp -r a/. b` and `cp -r a/.. b` copy into `b` itself.
    const name = basename(source) === ".." ? "." : basename(source);
    return [...inside.map((folder) => join(folder, name)), ...itself];
  }

  /** A copy is written through the links that it meets, and merges into a folder that is there already. */
  private copy(origins: readonly string[], destination: string, change: FileChange): void {
    const { tree } = this;
    // `cp` does not descend into its own copy.
    const folders = change.isRecursive ? origins.filter((origin) => !isWithin(destination, origin)) : [];
    const names = folders.flatMap((origin) => tree.namesIn(origin));
    const stats = tree.onDisk(destination);
    // A new folder is saved whole, so there only a name that may be taken already needs a look.
    const taken = new Set(
      stats?.isDirectory() && !tree.hasChanged(destination) ? names : tree.namesIn(destination),
    );
    for (const name of new Set(names))
      if (taken.has(name))
        this.copy(
          folders.map((origin) => join(origin, name)),
          join(destination, name),
          change,
        );
    const changesMode =
      change.keepsMode && origins.some((origin) => tree.onDisk(origin)?.mode !== stats?.mode);
    const isIntoItself = folders.length < origins.length;
    for (const landing of tree.landings(destination)) {
      this.noteOtherNames(landing);
      this.save(landing);
    }
    this.arrive(destination, origins, change.isRecursive && (changesMode || isIntoItself));
  }

  private arrive(path: string, origins: readonly string[], isRecursive = false): void {
    if (this.save(path, isRecursive)) for (const origin of origins) this.tree.arrive(path, origin);
  }

  private save(path: string, isRecursive = false): boolean {
    const { tree } = this;
    if (!this.isOrdinary(path)) return false;
    if (!isRecursive && tree.onDisk(path)?.isDirectory() && !tree.hasChanged(path)) return false;
    tree.change(path);
    return true;
  }

  private saveNewFolder(path: string): void {
    if (this.save(path)) this.tree.makeFolder(path);
  }

  private isOrdinary(path: string): boolean {
    if (DEVICE.test(path) && path !== "/dev/null") this.notCovered.add(`${path}, which is no ordinary file`);
    return !DEVICE.test(path);
  }

  private noteOtherNames(path: string): void {
    const isShared = (origin: string): boolean => {
      const stats = this.tree.onDisk(origin);
      return stats !== undefined && stats.isFile() && stats.nlink > 1;
    };
    if (this.tree.origins(path).some(isShared)) this.notCovered.add(`the other hard links to ${path}`);
  }
}
