import type { PastCall } from "../../../analysis/plan";
import { effectsOf } from "../../../effects/classify";
import { fromHome, isWithin, type Place } from "../../../shell/paths";
import { callOf } from "../../../trace/call";
import { spellRule } from "../builder/spell";
import { isInFolder, resolveAnyPath } from "../windows-paths";
import type { Candidate, Wish } from "./candidate";

const TEMPORARY = /^(\/private)?\/tmp(?=\/|$)/;
/** A name that means nothing special in a rule. */
const PLAIN_NAME = /^[\w@+][\w@+. -]*$/;
/** These hold everything, so a rule starts below them. Any other folder is judged by how deep it lies. */
const LEAST_DEPTH_IN_HOME = 2;
const LEAST_DEPTH_ELSEWHERE = 3;
/** Where people keep what is not code. */
const PRIVATE_IN_HOME =
  /^\/(Library|AppData|Pictures|Mail|snap)(\/|$)|^\/(Documents|Desktop|Downloads|Dropbox|OneDrive)$/;

/** Where people keep their checkouts. */
const CODE_IN_HOME = /^\/(code|dev|git|projects|repos|src|workspaces?)(?=\/)/i;

/** What secrets are called, wherever they lie. */
const SECRET_NAMES =
  "{.env,.env.*,*.pem,*.key,*.p12,*.tfstate,*.tfvars,id_rsa,id_ed25519,credentials.json,secrets.{json,yml,yaml},.envrc,.netrc,.npmrc,.git-credentials,.ssh/**}";

function namesBelow(folder: string, path: string): string[] {
  return path.slice(folder.length).split("/").filter(Boolean);
}

/** The top folder of the project that holds the path, or the file itself if it lies at the top. */
function insideWish(path: string, place: Place): Wish {
  const [top = "", ...below] = namesBelow(place.cwd, path);
  if (!PLAIN_NAME.test(top)) return [];
  const effects = effectsOf(callOf("Edit", path), place);
  const rule = spellRule("Edit", below.length > 0 ? `/${top}/**` : `/${top}`);
  return [
    {
      rule,
      kind: "inside",
      tool: "Edit",
      stem: top,
      effects,
      isPersonal: false,
      isExact: below.length === 0,
    },
  ];
}

/** Anyone's home, on any drive. */
const A_HOME = /^(\/[a-z])?\/(Users|home)\/[^/]+|^\/root(?=\/|$)/i;

/**
 * The folders that stand for a body of work around the path, the widest first: all that lies beside the project or
 * in a folder such as `~/code`, one checkout there, or else a folder that lies deep enough.
 */
function foldersAround(path: string, { home: own, cwd }: Place): string[] {
  const home = isWithin(path, own) ? own : A_HOME.exec(path)?.[0];
  const beside = cwd.slice(0, cwd.lastIndexOf("/"));
  const isBeside = isWithin(path, beside) && namesBelow(home ?? "", beside).length >= (home ? 1 : 2);
  const [start, depth] = isBeside
    ? [beside, 1]
    : home
      ? [home, LEAST_DEPTH_IN_HOME]
      : ["", LEAST_DEPTH_ELSEWHERE];
  const names = namesBelow(start, path).slice(0, depth);
  const folder = `${start}/${names.join("/")}`;
  const isPlain =
    names.length === depth && namesBelow(home ?? "", folder).every((name) => PLAIN_NAME.test(name));
  const isPrivate = (one: string): boolean =>
    home !== undefined && PRIVATE_IN_HOME.test(one.slice(home.length));
  const isFile = folder === path && /\.\w+$/.test(path);
  if (!isPlain || isFile || isWithin(cwd, folder) || isWithin(own, folder)) return [];
  const ofCode = home !== undefined && CODE_IN_HOME.exec(folder.slice(home.length))?.[0];
  return [...(isBeside ? [beside] : ofCode ? [home + ofCode] : []), folder].filter((one) => !isPrivate(one));
}

function outsideCandidate(tool: "Read" | "Edit", folder: string, path: string, place: Place): Candidate {
  const stem = fromHome(folder, place);
  const start = stem.startsWith("~") ? stem : `/${stem}`;
  return {
    rule: spellRule(tool, `${start}/**`),
    kind: "outside",
    tool,
    stem,
    effects: effectsOf(callOf(tool, path), place),
    isPersonal: TEMPORARY.exec(folder)?.[0] !== folder,
    asks: [`Read(//**/${SECRET_NAMES})`],
  };
}

function livesInTemporary({ home, cwd }: Place): boolean {
  return TEMPORARY.test(home) || TEMPORARY.test(cwd);
}

/** Outside the project, only temporary files may be changed. */
export function folderWish(tool: "Read" | "Edit", given: string, { context }: PastCall): Wish {
  const [home = "", cwd = "", shellAt = ""] = [context.home, context.cwd, context.movedTo ?? context.cwd].map(
    (folder) => resolveAnyPath(folder, { home: "/", cwd: "/" }),
  );
  const [place, path] = [{ home, cwd }, resolveAnyPath(given, { home, cwd: shellAt })];
  if (isInFolder(path, cwd)) return tool === "Edit" ? insideWish(path, place) : [];
  const temporary = livesInTemporary(place) ? undefined : TEMPORARY.exec(path)?.[0];
  const folders = temporary ? [temporary] : tool === "Read" ? foldersAround(path, place) : [];
  return folders.map((folder, index) => ({
    ...outsideCandidate(tool, folder, path, place),
    ...(index < folders.length - 1 && { standsForSeveral: true }),
  }));
}

export function temporaryFiles(place: Place): Wish[] {
  const tools = livesInTemporary(place) ? [] : (["Read", "Edit"] as const);
  return tools.map((tool) => [outsideCandidate(tool, "/tmp", "/tmp/example", place)]);
}
