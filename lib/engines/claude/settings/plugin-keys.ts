import { nodeAt } from "../../../policy/json-tree";
import {
  ANYTHING,
  BOOLEAN,
  either,
  FILLED,
  listOf,
  mapOf,
  object,
  oneOf,
  orNull,
  STRING,
  STRINGS,
  tagged,
  text,
  WEB_ADDRESS,
  type Shape,
} from "./shape";

const NAME = text("a name with no spaces or slashes", (name) => /^[^\s/\\]+$/.test(name));
const IN_GIT = { "ref path": STRING, sparsePaths: STRINGS, skipLfs: BOOLEAN };
const FETCHED = { headers: mapOf(STRING), headersHelper: STRING };
const NPM = object(
  {
    package: text("the name of an npm package", (name) =>
      /^(@[a-z\d][a-z\d._-]*\/)?[a-z\d][a-z\d._-]*$/.test(name),
    ),
    version: STRING,
    registry: WEB_ADDRESS,
  },
  "package",
);

function needing(keys: string): Shape {
  return object({ [keys]: STRING }, keys);
}

const PLUGIN = object(
  {
    ...FETCHED,
    name: NAME,
    "description version": STRING,
    strict: BOOLEAN,
    source: tagged("source", {
      npm: NPM,
      "url archive": needing("url"),
      github: needing("repo"),
      "git-subdir": needing("url path"),
      command: needing("command"),
    }),
  },
  "name source",
);

const SOURCES = {
  url: object({ ...FETCHED, url: WEB_ADDRESS }, "url"),
  github: object({ ...IN_GIT, repo: STRING }, "repo"),
  git: object({ ...IN_GIT, url: STRING }, "url"),
  npm: NPM,
  file: needing("path"),
  directory: needing("path"),
  "skills-dir": ANYTHING,
  hostPattern: needing("hostPattern"),
  pathPattern: needing("pathPattern"),
  settings: object(
    { name: NAME, plugins: listOf(PLUGIN), owner: object({ name: FILLED, "email url": STRING }, "name") },
    "name plugins",
  ),
};

export const MARKETPLACE_LIST = orNull(listOf(tagged("source", SOURCES)));

const KIND_OF_SOURCE = oneOf(Object.keys(SOURCES).join(" "));

/** A broken entry is skipped, unless it names a kind of source that does not exist. */
export const NAMED_MARKETPLACES: Shape = (node, path) =>
  node.type !== "object"
    ? []
    : mapOf((entry, at) => {
        const kind = nodeAt(entry, ["source", "source"]);
        return kind?.type === "string" ? KIND_OF_SOURCE(kind, `${at}.source.source`) : [];
      })(node, path);

export const ENABLED_PLUGINS = mapOf(
  either("true, false or a list of strings", { boolean: ANYTHING, array: STRINGS }),
);

const OPTIONS = mapOf(
  either("a string, a number, true, false or a list of strings", {
    string: ANYTHING,
    number: ANYTHING,
    boolean: ANYTHING,
    array: STRINGS,
  }),
);

export const PLUGIN_CONFIGS = mapOf(object({ options: OPTIONS, mcpServers: mapOf(OPTIONS) }));
