import type { Node } from "jsonc-parser";
import { itemsOf, nodeAt } from "../../../policy/json-tree";
import {
  all,
  ANYTHING,
  BOOLEAN,
  either,
  FILLED,
  listOf,
  mapOf,
  number,
  NUMBER,
  object,
  OBJECT,
  oneOf,
  skipped,
  STRING,
  STRINGS,
  tagged,
  text,
  value,
  type Shape,
} from "./shape";

const VARIABLE = text("the name of an environment variable", (name) => /^[A-Za-z_]\w*$/.test(name));
const NOT_EMPTY = value("a list that is not empty", (node) => itemsOf(node).length > 0);
const PATHS = either("a path or a list of paths", { string: ANYTHING, array: all(NOT_EMPTY, STRINGS) });

function hasGroup(pattern: string): boolean {
  try {
    // With an empty alternative first it matches at once, and the match has a place for each group.
    return (new RegExp(`|${new RegExp(pattern).source}`).exec("")?.length ?? 0) > 1;
  } catch {
    return false;
  }
}

function has(node: Node, key: string): boolean {
  return nodeAt(node, [key]) !== undefined;
}

/** A list to which the entries of newer keys are added. Once one is, a string or null passes in its place. */
function fedBy(keys: string[], feeds: (entry: Node) => boolean = () => true): Shape {
  return (node, path) => {
    const isFed = keys.some((key) => itemsOf(nodeAt(node.parent?.parent, [key])).some(feeds));
    return isFed && (node.type === "string" || node.type === "null") ? [] : STRINGS(node, path);
  };
}

/** The keys for masking count only in an entry that masks. */
function credential(key: string, name: Shape, masked: Shape): Shape {
  const masking = object({
    extract: text("a regex with a capturing group", hasGroup),
    onExtractNoMatch: oneOf("warn deny error"),
    decode: oneOf("jwt"),
    maskClaims: all(NOT_EMPTY, listOf(FILLED)),
    injectHosts: STRINGS,
  });
  const decodes = value(
    'given "decode" beside "maskClaims"',
    (node) => has(node, "decode") || !has(node, "maskClaims"),
  );
  return all(
    object({ [key]: name }, key),
    tagged("mode", { deny: ANYTHING, mask: all(masking, decodes, masked) }),
  );
}

const MASKED_FILE = object({
  path: text("a file, with no final slash", (path) => !path.endsWith("/")),
  maskDuplicates: BOOLEAN,
});

const MASKED_VARIABLE = value(
  'without "extract", and with no "onExtractNoMatch" but "warn", when it has "decode"',
  (node) =>
    !has(node, "decode") ||
    (!has(node, "extract") && (nodeAt(node, ["onExtractNoMatch"])?.value ?? "warn") === "warn"),
);

const AWS_VARIABLES = "accessKeyIdVar secretAccessKeyVar sessionTokenVar";
const AWS_PAIRS = all(
  listOf(object({ [AWS_VARIABLES]: VARIABLE }, "accessKeyIdVar secretAccessKeyVar")),
  value("a list that names no variable twice", (node) => {
    const names = itemsOf(node).flatMap((pair) =>
      AWS_VARIABLES.split(" ").flatMap((key) => nodeAt(pair, [key])?.value ?? []),
    );
    return new Set(names).size === names.length;
  }),
);

export const SANDBOX = object({
  [`enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
    allowNestedUserNamespaces allowNewRepositories enableWeakerNetworkIsolation allowAppleEvents
    allowManagedExcludedCommandsOnly`]: BOOLEAN,
  excludedCommands: STRINGS,
  ignoreViolations: mapOf(STRINGS),
  ripgrep: object({ command: STRING, args: STRINGS }, "command"),
  windows: OBJECT,
  limits: skipped(oneOf("all network")),
  network: object({
    "allowedDomains trustGitOverSsh allowUnixSockets": STRINGS,
    deniedDomains: fedBy(["deny"], ({ type }) => type === "string"),
    "strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding": BOOLEAN,
    "httpProxyPort socksProxyPort": NUMBER,
    allowLocalPorts: listOf(
      number("a port from 1 to 65535", (port) => Number.isInteger(port) && port > 0 && port < 65536),
    ),
    allowMachLookup: listOf(
      text("a name with no * but at its end", (name) => !name.slice(0, -1).includes("*")),
    ),
    tlsTerminate: object({
      "caCertPath caKeyPath": FILLED,
      excludeDomains: STRINGS,
      onlyWhereNeeded: BOOLEAN,
      extraCaCertPaths: listOf(FILLED),
    }),
    "allow ask deny": skipped(listOf(ANYTHING)),
    covers: skipped(oneOf("commands everything")),
  }),
  filesystem: object({
    allowRead: STRINGS,
    allowWrite: fedBy(["allow"]),
    denyWrite: fedBy(["deny", "ask"]),
    denyRead: fedBy(["deny", "ask"], (entry) => nodeAt(entry, ["access"])?.value !== "write"),
    "allowManagedReadPathsOnly disabled": BOOLEAN,
    deny: listOf(
      either('a path, or an object with a "path"', {
        string: ANYTHING,
        array: PATHS,
        object: object({ path: PATHS }, "path"),
      }),
    ),
    "allow ask": skipped(listOf(ANYTHING)),
  }),
  credentials: object({
    preset: oneOf("standard none"),
    files: listOf(credential("path", FILLED, MASKED_FILE)),
    envVars: listOf(credential("name", VARIABLE, MASKED_VARIABLE)),
    allowPlaintextInject: BOOLEAN,
    awsPairs: AWS_PAIRS,
    sigv4: object({ "streaming presigned sigv4a": oneOf("deny passthrough") }),
  }),
});
