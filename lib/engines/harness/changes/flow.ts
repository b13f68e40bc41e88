import type { Construct, ConstructKind, Redirect, Span } from "../../../shell/bash/syntax";
import type { CommandLine, Step } from "../../../effects/line";
import { isHarmlessTarget } from "../../../shell/bash/locate";
import {
  ANYWHERE,
  isMove,
  move,
  type Directory,
  type Outcomes,
  type Position,
  type Surroundings,
} from "./directory";

/** A command or a construct, with every directory in which it may start. */
export interface Visit {
  readonly step?: Step;
  readonly redirects: readonly Redirect[];
  readonly directories: readonly Directory[];
}

interface Item extends Span {
  readonly step?: Step;
  readonly construct?: Construct;
  readonly redirects: readonly Redirect[];
}

const MAX_POSITIONS = 32;
/** After this many `cd`s in one line, we no longer follow them. */
const MAX_MOVES = 100;
const OWN_PROCESS = new Set<ConstructKind>(["subshell", "substitution", "pipeline", "background", "coproc"]);
const REPEATED = new Set<ConstructKind>(["for", "arithmetic-for", "select", "while", "function"]);
const AND_OR = /^(?:[ \t]|\\\n)*(&&|\|\|)/;
const NEW_BRANCH = /\b(then|elif|else)\b|;;|;&/;

const keys = new WeakMap<object, string>();

/** Most commands pass their positions on as they are, so each is spelt out only once. */
function keyOf(value: Position | Directory): string {
  if (!value) return "";
  if (!keys.has(value)) keys.set(value, JSON.stringify(value));
  return keys.get(value) ?? "";
}

function distinct<Value extends Position | Directory>(values: readonly Value[]): Value[] {
  return [...new Map([...new Set(values)].map((value) => [keyOf(value), value])).values()];
}

function union(...lists: (readonly Position[])[]): readonly Position[] {
  const all = distinct(lists.flat());
  return all.length > MAX_POSITIONS ? [...all.slice(0, MAX_POSITIONS - 1), ANYWHERE] : all;
}

function eitherWay(positions: readonly Position[]): Outcomes {
  return { succeeded: positions, failed: positions };
}

function after({ succeeded, failed }: Outcomes): readonly Position[] {
  return succeeded === failed ? succeeded : union(succeeded, failed);
}

/** The commands and constructs that stand directly in each construct, in the order of the text. */
function itemsByParent({ steps, script }: CommandLine): Map<Construct | undefined, Item[]> {
  const items = new Map<Construct | undefined, Item[]>();
  const add = (node: Construct | Step["part"], kind: Pick<Item, "step" | "construct">): void => {
    const { start, redirects, within } = node;
    const siblings = items.get(within.at(-1)) ?? [];
    siblings.push({ ...kind, start, end: Math.max(node.end, redirects.at(-1)?.end ?? 0), redirects });
    items.set(within.at(-1), siblings);
  };
  for (const step of steps) add(step.part, { step });
  for (const construct of script.constructs) add(construct, { construct });
  for (const siblings of items.values()) siblings.sort((one, other) => one.start - other.start);
  return items;
}

/** A redirect that fails keeps its command from running. */
function mayFail({ operator, target }: Redirect): boolean {
  return (
    target !== undefined && !isHarmlessTarget(target) && !(operator === ">&" && /^[12]$/.test(target.value))
  );
}

/** Follows a line through its `&&`, `||`, branches and subshells, and tells where each command may run. */
class Flow {
  readonly visits: Visit[] = [];
  private movesLeft = MAX_MOVES;
  private readonly items: Map<Construct | undefined, Item[]>;

  constructor(
    private readonly line: CommandLine,
    private readonly surroundings: Surroundings,
  ) {
    this.items = itemsByParent(line);
  }

  /** The items directly in `parent`, one after the other. */
  followList(parent: Construct | undefined, given: readonly Position[]): Outcomes {
    const items = this.items.get(parent) ?? [];
    // Inside escaped backticks all items have one offset, which tells nothing of their order.
    const isInOrder = items.every((item, index) => item.start !== items[index - 1]?.start);
    const start = isInOrder ? given : union(given, [ANYWHERE]);
    const hasBranches = parent?.kind === "if" || parent?.kind === "case";
    let outcomes = eitherWay(start);
    let seen = start;
    let last: { item: Item; from: readonly Position[] } | undefined;
    const inHeredocs: Item[] = [];
    for (const item of items) {
      if (item.construct?.kind === "substitution") {
        if (last && item.end <= last.item.end) this.follow(item, last.from);
        else inHeredocs.push(item);
        continue;
      }
      const between = this.line.text.slice(last?.item.end ?? item.start, item.start);
      const operator = AND_OR.exec(between)?.[1];
      const { succeeded, failed } = outcomes;
      let from = operator === "&&" ? succeeded : operator === "||" ? failed : after(outcomes);
      // A branch may follow any of those before it.
      if (hasBranches && NEW_BRANCH.test(between)) from = seen;
      if (parent?.kind === "pipeline") from = start;
      const next = this.follow(item, from);
      if (operator === "&&") outcomes = { ...next, failed: union(failed, next.failed) };
      else if (operator === "||") outcomes = { ...next, succeeded: union(succeeded, next.succeeded) };
      else outcomes = next;
      if (next.succeeded !== from || next.failed !== from) seen = union(seen, after(next));
      last = { item, from };
    }
    for (const item of inHeredocs) this.follow(item, seen);
    return hasBranches ? eitherWay(seen) : outcomes;
  }

  private follow({ step, construct, redirects }: Item, from: readonly Position[]): Outcomes {
    this.visits.push({ step, redirects, directories: distinct(from.map(({ current }) => current)) });
    const outcomes = construct ? this.followConstruct(construct, from) : this.followStep(step, from);
    return redirects.some(mayFail) ? { ...outcomes, failed: union(outcomes.failed, from) } : outcomes;
  }

  private followStep(step: Step | undefined, from: readonly Position[]): Outcomes {
    const run = step?.runs.find(({ program }) => program !== "builtin" && program !== "command");
    // `eval` runs its script in this very shell.
    if (run?.program === "eval") return eitherWay(union(from, [ANYWHERE]));
    if (run?.program === "dirs")
      return eitherWay(from.map((position) => ({ ...position, stack: undefined })));
    if (!run || !isMove(run)) return eitherWay(from);
    if (this.movesLeft-- <= 0) return eitherWay([ANYWHERE]);
    const moves = from.map((position) => move(run, position, this.surroundings));
    // `command -v cd` and `/bin/cd` leave the shell where it is.
    const stayed = step?.part.words[0]?.value === run.program ? [] : from;
    return {
      succeeded: union(stayed, ...moves.map(({ succeeded }) => succeeded)),
      failed: union(stayed, ...moves.map(({ failed }) => failed)),
    };
  }

  private followConstruct(construct: Construct, from: readonly Position[]): Outcomes {
    const { kind } = construct;
    if (REPEATED.has(kind)) {
      // Each round starts where the last one ended, and we do not know how many there are.
      const positions = this.moves(construct) ? union(from, [ANYWHERE]) : from;
      this.followList(construct, positions);
      return eitherWay(positions);
    }
    const outcomes = this.followList(construct, from);
    if (OWN_PROCESS.has(kind)) return eitherWay(from);
    return kind === "negation" ? { succeeded: outcomes.failed, failed: outcomes.succeeded } : outcomes;
  }

  private moves(parent: Construct): boolean {
    return (this.items.get(parent) ?? []).some(({ step, construct }) =>
      construct ? !OWN_PROCESS.has(construct.kind) && this.moves(construct) : step?.runs.some(isMove),
    );
  }
}

/** The line's commands and constructs in order, each with every directory in which it may start. */
export function visitsOf(
  line: CommandLine,
  start: readonly Directory[],
  surroundings: Surroundings,
): Visit[] {
  const flow = new Flow(line, surroundings);
  flow.followList(
    undefined,
    start.map((current) => ({ current, stack: [] })),
  );
  return flow.visits;
}
