import type { CommandPattern } from "./command-pattern";

/** Deeper words seldom tell rules apart. */
const INDEXED_WORDS = 3;

interface Entry<Item> {
  readonly item: Item;
  /** The pairs of characters that a command must hold to match. With none, it is always tried. */
  readonly pairs: readonly number[];
}

interface Branch<Item> {
  readonly items: Entry<Item>[];
  next?: Map<string, Branch<Item>>;
}

const PAIRS = 4_096;

function pairAt(text: string, at: number): number {
  return ((text.charCodeAt(at) << 6) ^ text.charCodeAt(at + 1)) % PAIRS;
}

/** For each pair, the latest look-up whose command has it. A look-up within another can only add candidates to that. */
const lastSeen = new Float64Array(PAIRS);
let lookUps = 0;

function notePairsOf(command: string): number {
  lookUps++;
  for (let at = 0; at < command.length - 1; at++) lastSeen[pairAt(command, at)] = lookUps;
  return lookUps;
}

function areSeen(pairs: readonly number[], lookUp: number): boolean {
  for (const pair of pairs) if ((lastSeen[pair] ?? 0) < lookUp) return false;
  return true;
}

/** The whole words that every command matching the pattern begins with. */
function leadingWords({ alternatives: [segments = []] }: CommandPattern): string[] {
  const words = (segments[0] ?? "").split(/[ \t]+/, INDEXED_WORDS + 1);
  return (segments.length === 1 ? words : words.slice(0, -1)).slice(0, INDEXED_WORDS);
}

/** Those after the first wildcard, as in `gh api* -X*` and `*.pem`. Leading words cannot tell such patterns apart. */
function pairsOf({ alternatives }: CommandPattern): number[] {
  const pairs: number[] = [];
  for (const segment of alternatives.length === 1 ? (alternatives[0]?.slice(1) ?? []) : [])
    for (let at = segment.length - 2; at >= 0; at--) pairs.push(pairAt(segment, at));
  return pairs;
}

/** Command patterns by their leading words, so that a decision's cost does not grow with the policy. */
export class CommandIndex<Item> {
  private readonly root: Branch<Item> = { items: [] };
  /** False only if no pattern is exact. */
  hasExact: boolean;

  /** The items of `base` are found through this index too, or those of them that pass `isKept`. */
  constructor(
    private readonly base?: CommandIndex<Item>,
    private readonly isKept?: (item: Item) => boolean,
  ) {
    this.hasExact = base?.hasExact ?? false;
  }

  add(pattern: CommandPattern, item: Item): void {
    this.hasExact ||= pattern.tier === "exact";
    let branch = this.root;
    for (const word of leadingWords(pattern)) {
      branch.next ??= new Map();
      const next = branch.next.get(word) ?? { items: [] };
      branch.next.set(word, next);
      branch = next;
    }
    branch.items.push({ item, pairs: pairsOf(pattern) });
  }

  /** Visits every item whose pattern could match the command, which has single spaces between its words. */
  forCandidates(command: string, visit: (item: Item) => void): void {
    let lookUp: number | undefined;
    this.forEntries(command, (entries) => {
      for (const { item, pairs } of entries)
        if (pairs.length === 0 || areSeen(pairs, (lookUp ??= notePairsOf(command)))) visit(item);
    });
  }

  /** How many patterns are looked at for this command. */
  countNear(command: string): number {
    let count = 0;
    this.forEntries(command, ({ length }) => (count += length));
    return count;
  }

  private forEntries(command: string, visit: (entries: readonly Entry<Item>[]) => void): void {
    const { base, isKept } = this;
    base?.forEntries(
      command,
      isKept ? (entries) => visit(entries.filter(({ item }) => isKept(item))) : visit,
    );
    let branch: Branch<Item> | undefined = this.root;
    for (let from = 0; branch;) {
      visit(branch.items);
      if (!branch.next || from > command.length) return;
      const space = command.indexOf(" ", from);
      const end = space < 0 ? command.length : space;
      branch = branch.next.get(command.slice(from, end));
      from = end + 1;
    }
  }
}
