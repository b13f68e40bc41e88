import { ANY, type Glob } from "../../../analysis/patterns/glob";
import { resolvePath } from "../../../shell/paths";
import type { ClaudeContext, Source } from "../context";
import { sourceAnchor, SYSTEM_FOLDER } from "../rules/path-pattern";
import { toPosixPath } from "../windows-paths";

/** `Tool(content)`, with the backslashes doubled that Claude Code would otherwise drop. */
export function spellRule(tool: string, content: string): string {
  return `${tool}(${content.replace(/\\(?=[()\\]|$)/g, "\\\\")})`;
}

export interface PathAnchor {
  readonly id: "cwd" | "source" | "home" | "root";
  readonly label: string;
  /** What the rule's path starts with. */
  readonly prefix: string;
  readonly folder: string;
}

/** The four ways to start a path. What a single `/` means depends on the source that holds the rule. */
export function pathAnchors(source: Source, context: ClaudeContext): PathAnchor[] {
  const sourceLabel =
    source === "user" || source === "flag" ? "The settings file's folder" : "The top of the project";
  return [
    {
      id: "cwd",
      label: "The working directory (a bare name matches at any depth)",
      prefix: "",
      folder: context.cwd,
    },
    { id: "source", label: sourceLabel, prefix: "/", folder: sourceAnchor(source, context) },
    { id: "home", label: "Your home", prefix: "~/", folder: context.home },
    { id: "root", label: "The root of the disk", prefix: "//", folder: "/" },
  ];
}

/** `path` lies below the anchor's folder. */
export function pathRule(tool: "Read" | "Edit", anchor: PathAnchor, path: string): string {
  return spellRule(tool, anchor.prefix + (path.replace(/^\.?\/+/, "") || "**"));
}

const HOME_SIGN = /^(~|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(?=$|[/\\])/i;

/**
 * Where a typed path starts, and what lies below that. A path that says where it starts, such as `~/.ssh` or
 * `/etc/passwd`, overrules the anchor that was picked.
 */
export function anchorTypedPath(
  typed: string,
  picked: PathAnchor["id"],
  { source, context }: { readonly source: Source; readonly context: ClaudeContext },
): { anchor: PathAnchor; path: string } {
  const anchors = pathAnchors(source, context);
  const from = (id: PathAnchor["id"], path: string): { anchor: PathAnchor; path: string } => ({
    anchor: anchors.find((anchor) => anchor.id === id) as PathAnchor,
    path,
  });
  const path = toPosixPath(typed.trim().replace(/^(["'])(.*)\1$/s, "$2"));
  if (HOME_SIGN.test(path)) {
    const below = path.replace(HOME_SIGN, "");
    return from("home", below.startsWith("\\") ? below.replaceAll("\\", "/") : below);
  }
  const { folder } = from(picked, "").anchor;
  // No pattern can reach out of the folder that it starts from.
  if (/(^|\/)\.\.(\/|$)/.test(path)) return from("root", resolvePath(path, { ...context, cwd: folder }));
  if (!path.startsWith("/")) return from(picked, path);
  if (picked !== "root" && path.startsWith(`${folder}/`)) return from(picked, path.slice(folder.length));
  // Whoever picked "the top of the project" and typed `/src` means the project's.
  const isBelowPicked = picked !== "cwd" && !path.startsWith("//") && !SYSTEM_FOLDER.test(path);
  return from(isBelowPicked ? picked : "root", path);
}

/** Takes a host or a whole URL. With `subdomains`, the rule covers those instead of the host itself. */
export function domainRule(hostOrUrl: string, { subdomains = false } = {}): string {
  const host = hostOrUrl
    .trim()
    .toLowerCase()
    .replace(/^\w+:\/\/([^/@]*@)?/, "")
    .replace(/[:/?#].*/s, "");
  return spellRule("WebFetch", `domain:${subdomains ? host.replace(/^(\*\.)?/, "*.") : host}`);
}

/** One tool of an MCP server, or all of them when `tool` is empty. Either may hold a whole `mcp__server__tool`. */
export function mcpRule(server: string, tool = ""): string {
  const name = (text: string): string => text.trim().replace(/[^\w*-]/g, "_");
  if (name(tool).startsWith("mcp__")) return name(tool);
  const [own, ...named] = name(server)
    .replace(/^mcp__/, "")
    .split("__");
  return `mcp__${own}__${name(tool) || named.join("__") || "*"}`;
}

/** A rule for the glob. Beside a wildcard, a literal `*` or backslash needs a backslash of its own. */
export function ruleTextOf(tool: string, glob: Glob): string {
  return spellRule(tool, glob.includes(ANY) ? glob.replace(/[\\*]/g, "\\$&").replaceAll(ANY, "*") : glob);
}
