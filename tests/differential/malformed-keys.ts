import { SOURCES, type Source } from "@/lib/engines/claude/context";
import { HOOK_EVENTS } from "@/lib/engines/claude/settings/hook-keys";
import { KEYS } from "@/lib/engines/claude/settings/keys";
import { Random } from "./random";

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
type JsonObject = Record<string, Json>;

/** Whatever a key takes for a command, these do nothing. */
const VALUES: Json[] = [
  ...[null, true, false, 0, 1, -1, 0.5, 30, 70000],
  ...["", "true", "false", "30", "disable", "no such value"],
  ...[[], ["true"], [5], [null], [{}], {}, { a: "true" }, { a: 5 }],
];

const HOOKS: JsonObject[] = [
  { type: "command", command: "true", timeout: 30 },
  {
    type: "command",
    command: "true",
    args: ["a"],
    shell: "bash",
    async: false,
    once: false,
    onFailure: "continue",
  },
  { type: "prompt", prompt: "p", model: "haiku", continueOnBlock: true, statusMessage: "s" },
  { type: "agent", prompt: "p", if: "Write(x)", timeout: 5 },
  { type: "http", url: "https://a.example/", headers: { A: "b" }, allowedEnvVars: ["A"] },
  { type: "mcp_tool", server: "s", tool: "t", input: { a: 1 } },
];

/** Valid settings with keys inside keys, of which one is then spoilt. */
const SAMPLES: JsonObject[] = [
  { attribution: { commit: "", pr: "", sessionUrl: false } },
  { statusLine: { type: "command", command: "true", padding: 0, refreshInterval: 5 } },
  { subagentStatusLine: { type: "command", command: "true" } },
  { fileSuggestion: { type: "command", command: "true" } },
  { env: { EDITOR: "true" } },
  { enabledPlugins: { "a@b": false } },
  { pluginConfigs: { "a@b": { options: { a: "b" }, mcpServers: { s: { a: ["b"] } } } } },
  { extraKnownMarketplaces: { a: { source: { source: "directory", path: "/tmp/a" }, autoUpdate: false } } },
  { strictKnownMarketplaces: [{ source: "github", repo: "a/b", ref: "main" }] },
  {
    blockedMarketplaces: [
      { source: "url", url: "https://a.example/m.json" },
      { source: "npm", package: "a" },
    ],
  },
  {
    autoMode: {
      allow: ["a"],
      soft_deny: ["a"],
      hard_deny: ["a"],
      environment: ["a"],
      classifyAllShell: false,
    },
  },
  { worktree: { baseRef: "head", bgIsolation: "none", sparsePaths: ["a"], symlinkDirectories: ["a"] } },
  { spinnerVerbs: { mode: "append", verbs: ["a"] }, spinnerTipsOverride: { tips: ["a"] } },
  { voice: { enabled: false, mode: "tap" }, remote: { defaultEnvironmentId: "a" } },
  { skillOverrides: { a: "off" }, modelOverrides: { a: "b" }, modelSettings: { a: { effortLevel: "low" } } },
  { sshConfigs: [{ id: "a", name: "a", sshHost: "a.example", sshPort: 22 }] },
  { allowedChannelPlugins: [{ marketplace: "a", plugin: "b" }], deniedMcpServers: [{ serverName: "a" }] },
  {
    permissions: {
      ask: ["Bash(b *)"],
      additionalDirectories: ["/tmp/a"],
      defaultMode: "default",
      disableBypassPermissionsMode: "disable",
      blockWritesOutsideWorkingDirectories: false,
      denyInsteadOfPrompting: false,
      blockReadsExemptPaths: ["/tmp/a"],
    },
  },
  {
    sandbox: {
      enabled: false,
      excludedCommands: ["a"],
      ignoreViolations: { a: ["/a"] },
      ripgrep: { command: "true" },
    },
  },
  {
    sandbox: {
      network: {
        allowedDomains: ["a.example"],
        allowLocalPorts: [80],
        httpProxyPort: 80,
        allowLocalBinding: true,
        deny: ["b.example"],
      },
    },
  },
  {
    sandbox: {
      filesystem: { denyRead: ["/a"], allowWrite: ["/tmp/a"], deny: [{ path: "/b" }], disabled: false },
    },
  },
  {
    sandbox: {
      credentials: {
        files: [{ path: "/a", mode: "deny" }],
        envVars: [{ name: "A", mode: "mask", extract: "(a)", injectHosts: ["a.example"] }],
        sigv4: { streaming: "deny" },
      },
    },
  },
];

/** In managed settings these pin a login or a release, and the recorder's stand-in has neither. */
const STOPS_THE_RECORDER = /^(force|allowedProviders|inferenceIdpOidc|required|policyHelper)/;

/** Hooks on these would run in a recording, and could hold up its calls or its end. */
const RUNS_WITHOUT_MATCH = /^(UserPrompt|Stop$|PostToolBatch|MessageDisplay)/;

function drawHooks(random: Random): JsonObject {
  const event = random.weighted([
    [5, "PreToolUse"],
    [2, "PermissionRequest"],
    [4, random.pick([...HOOK_EVENTS].filter((name) => !RUNS_WITHOUT_MATCH.test(name)))],
    [1, random.pick(["preToolUse", "BeforeTool"])],
  ]);
  const hook = random.pick(HOOKS);
  const group = { matcher: "NotebookEdit", hooks: [hook] };
  return random.weighted<JsonObject>([
    [14, { hooks: { [event]: [group] } }],
    [1, { hooks: { [event]: group } }],
    [1, { hooks: { [event]: [hook] } }],
    [1, { hooks: [group] }],
    [1, { [event]: [group] }],
    [1, { [random.pick(["Hooks", "_off", "env", "permissions"])]: { [event]: [group] } }],
  ]);
}

/** Each value inside `json`, as the object or list that holds it and its key there. */
function slotsIn(json: Json): [JsonObject, string][] {
  if (json === null || typeof json !== "object") return [];
  return Object.entries(json).flatMap(([key, child]): [JsonObject, string][] => [
    [json as JsonObject, key],
    ...slotsIn(child),
  ]);
}

function spoilt(random: Random, valid: JsonObject): JsonObject {
  const copy = structuredClone(valid);
  const [holder, key] = random.pick(slotsIn(copy));
  if (!Array.isArray(holder) && random.chance(0.2)) delete holder[key];
  else holder[key] = random.chance(0.1) ? [holder[key]!] : random.pick(VALUES);
  return copy;
}

function drawFile(random: Random, source: Source): JsonObject {
  const keys = [...KEYS.keys()].filter((key) => source !== "managed" || !STOPS_THE_RECORDER.test(key));
  const hooks = drawHooks(random);
  const file = random.weighted<JsonObject>([
    [4, { [random.pick(keys)]: random.pick(VALUES) }],
    [4, spoilt(random, random.pick(SAMPLES))],
    [2, spoilt(random, hooks)],
    [1, hooks],
  ]);
  const { permissions = {} } = file;
  if (permissions === null || typeof permissions !== "object" || Array.isArray(permissions)) return file;
  return {
    ...file,
    permissions: { ...permissions, deny: [`Bash(ls ${source})`], allow: [`Bash(make ${source})`] },
  };
}

/** Each source gets a file with one doubtful value, and two calls that show whether its rules are in force. */
export function drawKeyScenarios(seed: number, calls: number) {
  const random = new Random(seed);
  return Array.from({ length: Math.ceil(calls / (2 * SOURCES.length)) }, (_, index) => ({
    name: `seed ${seed}, keys ${index + 1}`,
    mode: "default",
    settings: Object.fromEntries(SOURCES.map((source) => [source, drawFile(random, source)])),
    calls: SOURCES.flatMap((source) => [`ls ${source}`, `make ${source}`]),
  }));
}
