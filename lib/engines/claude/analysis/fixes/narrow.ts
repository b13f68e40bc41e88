import { ANY, captures, covers, type Glob } from "../../../../analysis/patterns/glob";
import { removing, type Edit } from "../../../../policy/edit";
import { quoteTemplate } from "../../../../policy/template";
import { ruleTextOf } from "../../builder/spell";
import type { IndexedRule } from "../indexed-policy";

/** One wildcard of the guard, replaced by something narrower: `repos*` for `*`. */
interface Anchor {
  readonly wildcard: number;
  readonly text: Glob;
}

export interface Narrowing {
  /** The commands that the guard has to stop matching. */
  readonly release: readonly string[];
  /** Commands like those, which it should stop matching where that costs nothing. */
  readonly alike: readonly string[];
  /** The commands that it has to go on matching. */
  readonly keep: readonly string[];
  /** Other commands that it matches now, to be kept where a short anchor does it. */
  readonly known: readonly string[];
}

const MAX_ANCHOR_WORDS = 12;

function anchored(glob: Glob, { wildcard, text }: Anchor): Glob {
  const pieces = glob.split(ANY);
  return pieces.slice(0, wildcard + 1).join(ANY) + text + pieces.slice(wildcard + 1).join(ANY);
}

/** The words and path segments of a wildcard's text, each with the separator before it. */
function wordsIn(taken: string): string[] {
  return (taken.match(/[\s/=?:]*[^\s/=?:]+/g) ?? []).slice(0, MAX_ANCHOR_WORDS);
}

/** What could replace a wildcard that took `get pods web`, the widest first: `get*`, `* pods*`, then `get pods*`. */
function requiredAnchors(taken: string): Glob[] {
  const words = wordsIn(taken);
  const beginnings = words.map((_, index) => words.slice(0, index + 1).join("") + ANY);
  const anywhere = words.slice(1).map((word) => ANY + word + ANY);
  return [...beginnings.slice(0, 1), ...anywhere, ...beginnings.slice(1)];
}

/** The first word, or two. Any more would be the sample's own names, which mean nothing to the user. */
function knownAnchors(taken: string): Glob[] {
  const [first, second] = wordsIn(taken);
  return first === undefined ? [] : [first + ANY, ...(second?.startsWith(" ") ? [first + second + ANY] : [])];
}

/** Such a guard loses little when it is narrowed, since the other ways to begin can be listed. */
export function hasInnerWildcard(glob: Glob): boolean {
  return glob.slice(0, -1).includes(ANY);
}

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/**
 * A pattern cannot say "anything but `search`", so this lists the other ways to begin: `a*`, `b*`, … `sa*`, `sb*`.
 * It is for a guard such as `gh api * -f *`, whose first wildcard stands for names that nobody can list.
 */
function otherBeginnings(glob: Glob, freed: readonly string[]): Anchor[] {
  const taken = freed.flatMap((command) => captures(glob, command)?.slice(0, 1) ?? []);
  const isTaken = (start: string): boolean => taken.some((text) => text.startsWith(start));
  return [...LETTERS, "/"]
    .flatMap((first) => (isTaken(first) ? LETTERS.map((second) => first + second) : first))
    .filter((start) => !isTaken(start))
    .map((start) => ({ wildcard: 0, text: start + ANY }));
}

function broadestAnchor(
  glob: Glob,
  command: string,
  release: readonly string[],
  isRequired: boolean,
): Anchor | undefined {
  return (captures(glob, command) ?? [])
    .slice(0, isRequired ? undefined : 1)
    .flatMap((taken, wildcard) =>
      (isRequired ? requiredAnchors : knownAnchors)(taken).map((text) => ({ wildcard, text })),
    )
    .find((anchor) => !release.some((text) => covers(anchored(glob, anchor), text)));
}

function wordsBeforeFlags(one: string, other: string): number {
  return Number(!/^\/?\w/.test(one)) - Number(!/^\/?\w/.test(other));
}

/** `Bash(gh api {repos,orgs}* -f *)`: one template for the anchors of one wildcard. */
function templateOf(tool: string, glob: Glob, wildcard: number, texts: readonly Glob[]): string {
  // A private-use character holds the list's place while the text around it is quoted.
  const PLACE = "\uE000";
  const spell = (text: Glob): string => quoteTemplate(ruleTextOf(tool, text));
  const choices = texts.map((text) => spell(text).slice(tool.length + 1, -2)).sort(wordsBeforeFlags);
  const list = choices.length > 1 ? `{${choices.join(",")}}` : choices.join();
  return spell(anchored(glob, { wildcard, text: PLACE + ANY })).replace(PLACE, () => list);
}

/** Replaces a wildcard guard by narrower ones, which keep as much of it as they can. */
export function narrow(guard: IndexedRule, { release, alike, keep, known }: Narrowing): Edit[] {
  const { source, list, parsed } = guard;
  const templates = guard.patterns.flatMap(({ glob }) => {
    const exact = (command: string): string[] =>
      release.includes(command) ? [] : [quoteTemplate(ruleTextOf(parsed.tool, command))];
    if (!glob.includes(ANY)) return exact(glob);
    // Only the bare command has to go. Unlike `git push *`, `git push **` needs an argument.
    if (glob.endsWith(ANY) && !release.some((text) => covers(glob, text)))
      return [quoteTemplate(ruleTextOf(parsed.tool, glob + ANY))];
    const required = keep.filter((command) => covers(glob, command));
    const anchors = [
      ...required.map((command) => broadestAnchor(glob, command, release, true)),
      ...(hasInnerWildcard(glob)
        ? otherBeginnings(glob, [...release, ...alike])
        : known.map((command) => broadestAnchor(glob, command, release, false))),
    ];
    const distinct = [
      ...new Map(anchors.flatMap((one) => (one ? [[anchored(glob, one), one]] : []))).entries(),
    ];
    const needed = distinct.filter(
      ([own]) => !distinct.some(([other]) => other !== own && covers(other, own)),
    );
    const wildcards = new Set(needed.map(([, { wildcard }]) => wildcard));
    return [
      ...[...wildcards].map((at) =>
        templateOf(
          parsed.tool,
          glob,
          at,
          needed.flatMap(([, { wildcard, text }]) => (wildcard === at ? text : [])),
        ),
      ),
      ...required.filter((_, index) => !anchors[index]).flatMap(exact),
    ];
  });
  return [removing(guard), ...templates.map((template): Edit => ({ kind: "add", source, list, template }))];
}
