// Reviews each project of a repository: the working tree against a commit.
import { join, resolve } from "node:path";
import { loadAnalysis } from "../../engines/analysers";
import { inEachModeOfProject, readSettings, setSettingsText, type ClaudePolicy } from "../../engines/claude";
import { parseJsonObject } from "../../policy/json";
import { InputError } from "../../trace/input-error";
import type { Sentence } from "../../trace/sentence";
import { realFolder } from "../../workspace/files";
import { placeInRepository, treeAt, workingTree, type Tree } from "../../workspace/git-trees";
import { withKept } from "../../workspace/kept";
import { SHARED_FILES, type SharedFile, type SharedTexts } from "../../workspace/shared-files";
import { filesOfProject, surroundingsFromFlags, type Surroundings } from "../located-policy";
import { Locator, type TextFile } from "../results/locator";
import { placeOf, type Flags } from "../settings-flags";
import { changedFiles, type Trees } from "./changed-files";
import { changedServers, changedSettings } from "./changed-keys";
import { brokenTests, openedGuarantees, weakenedChecks } from "./checks";
import { combine, NO_CHANGE, type BrokenFile, type Review } from "./review";
import { compareSides, Sides, type Versions } from "./sides";

const FILES = Object.keys(SHARED_FILES) as SharedFile[];
const SETTINGS = ["project", "local"] as const;
/** Captures the way to a folder in which Claude Code would find something. */
const IN_A_PROJECT = /^(|.*?\/)(?:\.claude(?:\/|$)|\.mcp\.json$)/is;

/** One project in one tree. */
interface Version {
  readonly policy: ClaudePolicy;
  readonly texts: SharedTexts;
  /** The files that count for nothing, and why. */
  readonly broken: Partial<Record<SharedFile, BrokenFile>>;
}

async function readVersion(tree: Tree, prefix: string, around: ClaudePolicy): Promise<Version> {
  const texts: Partial<Record<SharedFile, string>> = {};
  const broken: Version["broken"] = {};
  let policy = around;
  for (const file of FILES) {
    const name = prefix + SHARED_FILES[file];
    const path = join(around.context.cwd, SHARED_FILES[file]);
    try {
      const text = await tree.read(name);
      if (text === undefined) continue;
      texts[file] = text;
      if (file === "kept") policy = withKept(policy, text, name);
      else if (file === "mcp") parseJsonObject(text, name);
      else {
        const error = readSettings(text, file).problems.find(({ severity }) => severity === "error");
        policy = setSettingsText(policy, file, text);
        const message = [
          `Claude Code would ignore this whole file, deny rules and hooks included. ${error?.message}`,
        ];
        if (error)
          broken[file] = {
            id: "file-dropped",
            message,
            at: { path, line: error.line, column: error.column },
          };
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [, line = 1, column = 1] = /line (\d+), column (\d+)/.exec(error.message) ?? [];
      broken[file] = {
        id: "unreadable",
        message: [error.message],
        at: { path, line: Number(line), column: Number(column) },
      };
    }
  }
  return { policy, texts, broken };
}

async function reviewProject(trees: Trees, prefix: string, { around, paths }: Surroundings): Promise<Review> {
  const folder = resolve(trees.top, prefix);
  const inside = `${prefix}.claude`;
  // The base has only the name of a submodule's commit, so nothing in it can be compared.
  const unseen: Sentence[] = [trees.old, trees.now].some(({ submodules }) => submodules.has(inside))
    ? [[{ code: inside }, " is a submodule, whose files cannot be compared from here."]]
    : [];
  const outsideIt: Tree = {
    ...trees.now,
    read: async (path) => (path.startsWith(`${inside}/`) ? undefined : trees.now.read(path)),
  };
  const current =
    trees.old.submodules.has(inside) && trees.now.submodules.has(inside) ? outsideIt : trees.now;
  const here = { ...around, context: { ...around.context, cwd: folder } };
  const [old, now] = [await readVersion(trees.old, prefix, here), await readVersion(current, prefix, here)];
  // Git may check a file out with other line ends than it stores.
  const isChanged = (file: SharedFile): boolean =>
    old.texts[file]?.replaceAll("\r\n", "\n") !== now.texts[file]?.replaceAll("\r\n", "\n") ||
    old.broken[file]?.id !== now.broken[file]?.id;
  const versionsOf = (file: SharedFile, skipsBroken = false): Versions => {
    const side = ({ texts, broken }: Version): TextFile => ({
      path: join(folder, SHARED_FILES[file]),
      text: skipsBroken && broken[file] ? "" : (texts[file] ?? ""),
    });
    return { old: side(old), now: side(now) };
  };
  const locatorOf = ({ policy, texts }: Version): Locator =>
    new Locator(policy, filesOfProject(folder, texts.kept, paths));
  const sides = new Sides(
    locatorOf(old),
    locatorOf(now),
    FILES.filter(isChanged).map((file) => versionsOf(file)),
  );

  const outsideSettings = [
    ...(now.broken.mcp ? [] : changedServers(sides, versionsOf("mcp", true))),
    ...(await changedFiles({ ...trees, now: current }, prefix, [old.policy, now.policy])),
    ...(now.broken.kept ? [] : weakenedChecks(sides, versionsOf("kept"))),
  ];
  const unread = FILES.flatMap((file): Sentence[] => {
    const fault = [now, old].map(({ broken }) => broken[file]).find((one) => one?.id === "unreadable");
    return fault ? [fault.message] : [];
  });
  const analysis = await loadAnalysis();
  const isSame = !SETTINGS.some(isChanged);
  const comparison = isSame
    ? NO_CHANGE
    : compareSides(analysis, sides, inEachModeOfProject(old.policy, now.policy, around.context.mode));
  const doubts = [
    ...comparison.doubts,
    ...outsideSettings.map(({ message }) => message),
    ...unread,
    ...unseen,
  ];
  return {
    ...comparison,
    proved: doubts.length === 0,
    doubts,
    opened: isSame ? [] : await openedGuarantees(analysis, sides),
    brokenTests: await brokenTests(sides),
    brokenFiles: FILES.filter(isChanged).flatMap((file) => now.broken[file] ?? []),
    noticed: [
      ...SETTINGS.filter((file) => !now.broken[file]).flatMap((file) =>
        changedSettings(sides, versionsOf(file, true)),
      ),
      ...outsideSettings,
    ],
    at: FILES.some(isChanged) ? sides.firstChange() : (outsideSettings[0]?.at ?? sides.firstChange()),
  };
}

/** Every project at or below the working directory. Where that has none, every one in the repository. */
export async function reviewAgainst(
  base: string,
  flags: Flags,
): Promise<{ review: Review; projects: number }> {
  const surroundings = await surroundingsFromFlags(flags);
  const { top, prefix } = placeInRepository(realFolder(placeOf(flags).cwd));
  const trees = { top, old: treeAt(top, base), now: workingTree(top) };
  const paths = [...trees.old.paths, ...trees.now.paths];
  const all = [...new Set(paths.flatMap((path) => IN_A_PROJECT.exec(path)?.[1] ?? []))].sort();
  const below = all.filter((one) => one.startsWith(prefix));
  const reviews: Review[] = [];
  for (const one of below.length > 0 ? below : all)
    reviews.push(await reviewProject(trees, one, surroundings));
  return { review: combine(reviews), projects: reviews.length };
}
