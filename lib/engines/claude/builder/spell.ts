import { ANY, type Glob } from "../../../analysis/patterns/glob";
import type { ClaudeContext, Source } from "../context";
import { sourceAnchor } from "../rules/path-pattern";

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

/** `path` may be typed with the anchor's own prefix or folder in front. */
export function pathRule(tool: "Read" | "Edit", anchor: PathAnchor, path: string): string {
  const typed = path.trim();
  const below = typed.startsWith(`${anchor.folder}/`) ? typed.slice(anchor.folder.length) : typed;
  return spellRule(tool, anchor.prefix + (below.replace(/^[~.]?\/+/, "") || "**"));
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

/** One tool of an MCP server, or all of them when `tool` is empty. */
export function mcpRule(server: string, tool = ""): string {
  const name = (text: string): string => text.trim().replace(/[^\w*-]/g, "_");
  return `mcp__${name(server.replace(/^mcp__/, ""))}__${name(tool) || "*"}`;
}

/** A rule for the glob. Beside a wildcard, a literal `*` or backslash needs a backslash of its own. */
export function ruleTextOf(tool: string, glob: Glob): string {
  return spellRule(tool, glob.includes(ANY) ? glob.replace(/[\\*]/g, "\\$&").replaceAll(ANY, "*") : glob);
}
