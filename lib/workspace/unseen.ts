import { serverSettings, serverSettingsPath } from "./server-settings";
// Skills, agents and plugins can change a verdict in ways that the engine does not follow. This names those present.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { allFilesOf, type ClaudePolicy, type Unseen } from "../engines/claude";
import { valueAt } from "../policy/json";
import type { Decision } from "../trace/decision";
import { entriesOf, jsonIn, startOfFile, statOf } from "./disk";
import { configFolder } from "./places";
import { foldersUpFrom, repositoryOf } from "./repository";

const LONGEST_FRONT_MATTER = 32_768;
const LARGEST_JSON = 2 ** 22;
const DEEPEST_FOLDER = 3;
const MOST_NAMED = 3;

const NOT_RUNNING: readonly Decision[] = ["ask", "classifier"];
const NOT_DENIED: readonly Decision[] = ["allow", "ask", "classifier"];
const DECIDING_EVENT = /\b(PreToolUse|PermissionRequest)\b/;

const FROM_SERVER: Unseen = {
  text: "Your organisation sends settings from a server (`remote-settings.json`). We do not read them, and they outrank all others.",
  decisions: [...NOT_DENIED, "deny"],
};

/** A skill, a command or an agent: Markdown that opens with YAML. */
interface Definition {
  readonly name: string;
  readonly frontMatter: string;
}

/** Reads files and folders, and notes each, so that it can be watched. */
class Search {
  readonly lookedAt: string[] = [];

  text(path: string, mostBytes = LARGEST_JSON): string | undefined {
    this.lookedAt.push(path);
    return startOfFile(path, mostBytes);
  }

  private markdownUnder(folder: string, depth = DEEPEST_FOLDER): string[] {
    this.lookedAt.push(folder);
    // The rest of a skill's folder is its own material.
    if (existsSync(join(folder, "SKILL.md"))) return [join(folder, "SKILL.md")];
    return entriesOf(folder).flatMap(({ name }) => {
      const path = join(folder, name);
      if (name.endsWith(".md")) return path;
      return depth > 1 && statOf(path)?.isDirectory() ? this.markdownUnder(path, depth - 1) : [];
    });
  }

  definitions(roots: readonly string[], kind: "skills" | "commands" | "agents"): Definition[] {
    return roots
      .flatMap((root) => this.markdownUnder(join(root, kind)))
      .map((path) => ({
        name: basename(path) === "SKILL.md" ? basename(dirname(path)) : basename(path, ".md"),
        frontMatter: /^---\s*\n(.*?)(\n---|$)/s.exec(this.text(path, LONGEST_FRONT_MATTER) ?? "")?.[1] ?? "",
      }));
  }
}

/** The text of a top-level key, with the indented lines or list items below it. */
function field({ frontMatter }: Definition, key: string): string {
  return new RegExp(`^["']?${key}["']?\\s*:(.*(\\r?\\n[ \\t-].*)*)`, "m").exec(frontMatter)?.[1] ?? "";
}

/** "The skill `a`", or "The skills `a`, `b`, `c` and 2 more". */
function naming(noun: string, all: readonly { name: string }[]): string {
  const names = [...new Set(all.map(({ name }) => `\`${name.replaceAll("`", "'")}\``))];
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  const shown = [...names.slice(0, MOST_NAMED), ...more];
  return `the ${noun}${names.length > 1 ? "s" : ""} ${shown.join(", ").replace(/, (?=[^,]*$)/, " and ")}`;
}

function note(
  all: readonly { name: string }[],
  noun: string,
  say: (names: string) => string,
  bearing: Omit<Unseen, "text">,
): Unseen[] {
  return all.length === 0 ? [] : [{ text: say(naming(noun, all)), ...bearing }];
}

function toolsAllowedBy(skill: Definition): string[] {
  const names =
    field(skill, "allowed-tools")
      .replace(/\([^)]*\)/g, "")
      .match(/\b([A-Z]\w*|mcp__[\w-]*)/g) ?? [];
  // An Edit rule covers every tool that writes a file.
  return names.flatMap((name) => (name === "Edit" ? [name, "Write", "NotebookEdit"] : name));
}

function aboutSkills(skills: readonly Definition[]): Unseen[] {
  const allowing = skills.map((skill) => ({ name: skill.name, tools: toolsAllowedBy(skill) }));
  return [...new Set(allowing.flatMap(({ tools }) => tools))].flatMap((tool) =>
    note(
      allowing.filter(({ tools }) => tools.includes(tool)),
      "skill",
      (names) =>
        `We do not follow the \`allowed-tools\` of ${names}. While such a skill is in use, this call may run unasked.`,
      { decisions: NOT_RUNNING, tools: [tool] },
    ),
  );
}

function aboutAgents(agents: readonly Definition[]): Unseen[] {
  const inMode = (modes: RegExp): Definition[] =>
    agents.filter((agent) => modes.test(field(agent, "permissionMode")));
  const say = (names: string): string =>
    `We do not follow the \`permissionMode\` of ${names}. A call of such an agent may be judged in that mode.`;
  return [
    ...note(inMode(/\w/), "agent", say, { decisions: NOT_RUNNING }),
    // These modes can stop a call that runs in another.
    ...note(inMode(/plan|default|manual|dontAsk|auto/), "agent", say, { decisions: ["allow"] }),
  ];
}

interface Plugin {
  readonly name: string;
  readonly folder: string;
}

function enabledPlugins(policy: ClaudePolicy, search: Search): Plugin[] {
  const settings = allFilesOf(policy).flatMap(({ text }) =>
    text.includes("enabledPlugins") ? [jsonIn(text.trim())] : [],
  );
  if (settings.length === 0) return [];
  const list = join(configFolder(policy.context.home), "plugins/installed_plugins.json");
  const installed = valueAt(jsonIn(search.text(list)), ["plugins"]);
  return Object.entries(installed ?? {}).flatMap(([name, installs]: [string, unknown]) => {
    const choices = settings.map((file) => valueAt(file, ["enabledPlugins", name]));
    if (!choices.find((choice) => choice !== undefined)) return [];
    const folders = [installs].flat().map((install) => valueAt(install, ["installPath"]));
    return folders.flatMap((folder) => (typeof folder === "string" ? { name, folder } : []));
  });
}

function hasDecidingHook({ folder }: Plugin, search: Search): boolean {
  const declared = [
    valueAt(jsonIn(search.text(join(folder, ".claude-plugin/plugin.json"))), ["hooks"]),
  ].flat();
  return ["hooks/hooks.json", ...declared].some((hooks) =>
    DECIDING_EVENT.test(
      (typeof hooks === "string" ? search.text(resolve(folder, hooks)) : JSON.stringify(hooks)) ?? "",
    ),
  );
}

/** The `.claude` of the user, of each folder up to the top of the repository, and of a worktree's main checkout. */
function ownRoots({ context: { home, cwd } }: ClaudePolicy): string[] {
  const repository = repositoryOf(cwd);
  const above = foldersUpFrom(cwd);
  const last = above.findIndex((folder) => folder === repository?.top || dirname(folder) === home);
  const folders = [...above.slice(0, Math.max(last, 0) + 1), ...(repository ? [repository.main] : [])];
  return [...new Set([configFolder(home), ...folders.map((folder) => join(folder, ".claude"))])];
}

interface Extensions {
  readonly skills: readonly Definition[];
  readonly agents: readonly Definition[];
  readonly aboutHooks: readonly Unseen[];
}

function findExtensions(policy: ClaudePolicy, search: Search): Extensions {
  const plugins = enabledPlugins(policy, search);
  const roots = [...ownRoots(policy), ...plugins.map(({ folder }) => folder)];
  const skills = [...search.definitions(roots, "skills"), ...search.definitions(roots, "commands")];
  const agents = search.definitions(roots, "agents");
  const hasHook = (one: Definition): boolean => DECIDING_EVENT.test(field(one, "hooks"));
  const withHooks = {
    plugin: plugins.filter((plugin) => hasDecidingHook(plugin, search)),
    skill: skills.filter(hasHook),
    agent: agents.filter(hasHook),
  };
  const aboutHooks = Object.entries(withHooks).flatMap(([noun, all]) =>
    note(all, noun, (names) => `A hook of ${names} could change the verdict. We never run one.`, {
      decisions: NOT_DENIED,
    }),
  );
  return { skills, agents, aboutHooks };
}

/** Whether a plugin, a skill, an agent or a server has a hook that the settings files do not show. */
export function hasUnseenHook(policy: ClaudePolicy): boolean {
  return (
    findExtensions(policy, new Search()).aboutHooks.length > 0 ||
    "hooks" in serverSettings(policy.context.home)
  );
}

export function findUnseen(policy: ClaudePolicy): { unseen: Unseen[]; lookedAt: string[] } {
  const search = new Search();
  const { skills, agents, aboutHooks } = findExtensions(policy, search);
  const fromServer = Object.keys(serverSettings(policy.context.home)).length > 0 ? [FROM_SERVER] : [];
  const unseen = [...aboutSkills(skills), ...aboutAgents(agents), ...aboutHooks, ...fromServer];
  return { unseen, lookedAt: [...search.lookedAt, serverSettingsPath(policy.context.home)] };
}
