import type { CommandPattern } from "./command-pattern";

/** Deeper words seldom tell rules apart. */
const INDEXED_WORDS = 3;

interface Branch<Item> {
  readonly items: Item[];
  next?: Map<string, Branch<Item>>;
}

/** The whole words that every command matching the pattern begins with. */
function leadingWords({ alternatives: [segments = []] }: CommandPattern): string[] {
  const words = (segments[0] ?? "").split(/[ \t]+/, INDEXED_WORDS + 1);
  return (segments.length === 1 ? words : words.slice(0, -1)).slice(0, INDEXED_WORDS);
}

/** Command patterns by their leading words, so that a decision's cost does not grow with the policy. */
export class CommandIndex<Item> {
  private readonly root: Branch<Item> = { items: [] };
  /** Whether any pattern is exact. */
  hasExact: boolean;

  /** The items of `base` are found through this index too. */
  constructor(private readonly base?: CommandIndex<Item>) {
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
    branch.items.push(item);
  }

  /** Visits every item whose pattern could match the command, which has single spaces between its words. */
  forCandidates(command: string, visit: (item: Item) => void): void {
    this.base?.forCandidates(command, visit);
    let branch: Branch<Item> | undefined = this.root;
    for (let from = 0; branch;) {
      for (const item of branch.items) visit(item);
      if (!branch.next || from > command.length) return;
      const space = command.indexOf(" ", from);
      const end = space < 0 ? command.length : space;
      branch = branch.next.get(command.slice(from, end));
      from = end + 1;
    }
  }
}
