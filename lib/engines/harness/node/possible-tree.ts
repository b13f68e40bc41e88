import { lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ifMissing, lineage } from "./file-system";
import { literalName, nameMatcher } from "./glob";

/** The work that one line may take. It grows with the real files that the line reaches, so a wide glob fits. */
const STEPS = { base: 100_000, perFile: 400 };

/** A line has more possible outcomes than we are willing to follow. */
export class TooManyPlaces extends Error {}

function orMissing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    return ifMissing(error as NodeJS.ErrnoException);
  }
}

function addTo<Value>(map: Map<string, Set<Value>>, key: string, value: Value): void {
  map.set(key, (map.get(key) ?? new Set<Value>()).add(value));
}

/**
 * The file system as it may be part-way through a line: what is on disk, and all that the commands so far may have done
 * to it. After `mv link other`, a write to `other` lands where `link` points. Any command may fail, so nothing is ruled out.
 */
export class PossibleTree {
  /** Real paths that may have changed, with all that they hold. */
  readonly changed = new Set<string>();
  private readonly newNames = new Map<string, Set<string>>();
  private readonly newFolders = new Set<string>();
  private readonly newLinks = new Map<string, Set<string>>();
  private readonly arrivals = new Map<string, Set<{ source: string; turn: number }>>();
  private readonly stats = new Map<string, Stats | undefined>();
  private turn = 0;
  private stepsLeft = STEPS.base;

  /** With `isUnordered`, any change may come after any other. */
  constructor(private readonly isUnordered = false) {}

  onDisk(path: string): Stats | undefined {
    this.spend(1);
    if (!this.stats.has(path)) {
      const stats = orMissing(() => lstatSync(path, { throwIfNoEntry: false }));
      this.stats.set(path, stats);
      if (stats) this.stepsLeft += STEPS.perFile;
    }
    return this.stats.get(path);
  }

  hasChanged(path: string): boolean {
    return lineage(path).some((one) => this.changed.has(one));
  }

  change(path: string): void {
    this.changed.add(path);
    addTo(this.newNames, dirname(path), basename(path));
  }

  arrive(path: string, source: string): void {
    addTo(this.arrivals, path, { source, turn: this.turn++ });
  }

  makeFolder(path: string): void {
    this.newFolders.add(path);
  }

  link(path: string, text: string): void {
    addTo(this.newLinks, path, text);
  }

  /** The path itself, and each place from which something may have been copied or moved to it. */
  origins(path: string): string[] {
    // For each place, the latest turn at which its content can have left for `path`.
    const latest = new Map([[path, Infinity]]);
    const waiting = this.arrivals.size > 0 ? [path] : [];
    for (const place of waiting)
      for (const holder of lineage(place))
        for (const { source, turn } of this.arrivals.get(holder) ?? []) {
          const origin = source + place.slice(holder.length);
          // A folder that arrives above itself makes ever longer paths, which cost more to look up.
          this.spend(Math.ceil(origin.length / 100) ** 2);
          if (turn >= (latest.get(place) ?? 0) || turn <= (latest.get(origin) ?? -1)) continue;
          latest.set(origin, this.isUnordered ? Infinity : turn);
          waiting.push(origin);
        }
    return [...latest.keys()];
  }

  mayBeFolder(path: string): boolean {
    return this.origins(path).some(
      (origin) => this.newFolders.has(origin) || this.onDisk(origin)?.isDirectory(),
    );
  }

  namesIn(folder: string): string[] {
    const names = this.origins(folder).flatMap((origin) => [
      ...(this.onDisk(origin)?.isDirectory() ? readdirSync(origin) : []),
      ...(this.newNames.get(origin) ?? []),
    ]);
    return [...new Set(names)];
  }

  /** The real paths that `path` may name. A link at its end is not followed, unless a slash comes after it. */
  entries(path: string, passed?: Set<string>, followed: readonly string[] = []): string[] {
    let reached = ["/"];
    for (const name of path.split("/").slice(1)) {
      const folders = reached.flatMap((entry) => this.landings(entry, passed, followed));
      reached = [...new Set(folders.map((folder) => join(folder, name)))];
    }
    return reached;
  }

  /** Where an entry may lead, with its links followed. Each entry on the way is added to `passed`. */
  landings(entry: string, passed?: Set<string>, followed: readonly string[] = []): string[] {
    passed?.add(entry);
    const texts = this.origins(entry).flatMap((origin) => [
      ...(this.onDisk(origin)?.isSymbolicLink() ? [readlinkSync(origin)] : []),
      ...(this.newLinks.get(origin) ?? []),
    ]);
    if (texts.length === 0) return [entry];
    const inner = [...followed, entry];
    // A link that leads through itself leads nowhere.
    const targets = (followed.includes(entry) ? [] : [...new Set(texts)])
      .flatMap((text) =>
        this.entries(text.startsWith("/") ? text : `${dirname(entry)}/${text}`, passed, inner),
      )
      .flatMap((target) => this.landings(target, passed, inner));
    return [...new Set([...(this.hasChanged(entry) ? [entry] : []), ...targets])];
  }

  /** Where a path may lead, with every link followed. */
  follow(path: string, passed?: Set<string>): string[] {
    return this.entries(`${path}/`, passed);
  }

  /** The paths that the shell may put in a pattern's place. */
  matches(pattern: string): string[] {
    let paths = [""];
    for (const segment of pattern.split("/").slice(1)) {
      const literal = literalName(segment);
      const isMatch = literal === undefined ? nameMatcher(segment) : () => true;
      const namesAt = (path: string): string[] =>
        literal === undefined ? this.follow(path).flatMap((folder) => this.namesIn(folder)) : [literal];
      paths = paths.flatMap((path) =>
        [...new Set(namesAt(path))].filter(isMatch).map((name) => `${path}/${name}`),
      );
    }
    return paths;
  }

  private spend(steps: number): void {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new TooManyPlaces();
  }
}
