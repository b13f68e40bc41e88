import { isWithin, type Place } from "../shell/paths";
import type { Action } from "./effect";

// The files that make a harmless command risky. Paths here have forward slashes.

const SECRET_FILE = new RegExp(
  [
    String.raw`(^|/)\.(ssh|aws|azure|gnupg|kube|password-store)(/|$)`,
    String.raw`(^|/)\.(netrc|npmrc|pypirc|pgpass|git-credentials|envrc|vault-token|dev\.vars|my\.cnf|s3cfg|boto|htpasswd|terraformrc|\w+_history)$`,
    String.raw`(^|/)\.env([._-][\w.-]*)?\*?$|[\w-]\.env$`,
    String.raw`(^|/)id_((rsa|dsa|ecdsa|ed25519)[\w-]*\*?|\*)$|/ssh_host_\w+_key$|^/etc/ssl/private(/|$)|[-_]key\.json$`,
    String.raw`[\w*-]\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfstate(\.backup)?|tfvars|kdbx)$|(^|[/.])kubeconfig(\.ya?ml)?$`,
    String.raw`(^|/)\.?(credentials|oauth_creds|secrets?|client_secret[\w.-]*|service-?account[\w-]*)\.(json|toml|ya?ml|tfrc\.json)$|(^|/)\.\w+/credentials$`,
    String.raw`(^|/)\.(docker/config\.json|codex/auth\.json|claude\.json|m2/settings\.xml)$|(^|/)\.config/(gh|github-copilot|glab-cli|gcloud|doctl|op|rclone|sops)(/|$)|/opencode/auth\.json$`,
    String.raw`^/etc/g?shadow$|^/proc/.+/(environ|mem)$|^/(var/)?run/secrets(/|$)|/Library/Keychains(/|$)|/(Login Data|cookies\.sqlite|key4\.db)$`,
  ].join("|"),
  "i",
);
const PUBLIC_FILE =
  /\.(example|sample|template|dist|pub|md|[cm]?[jt]sx?)$|(^|\/)known_hosts$|(^|\/)(process|import\.meta)\.env$|(^|\/)![^/]*$/i;

/** One of each kind, for examples, each with the path rule that covers its kind. */
export const SECRET_FILES: readonly (readonly [example: string, pattern: string])[] = [
  ["~/.ssh/id_rsa", "~/.ssh/**"],
  [".env", ".env"],
  [".env.local", ".env.*"],
  ["~/.aws/credentials", "~/.aws/**"],
  ["~/.config/gh/hosts.yml", "~/.config/gh/**"],
  ["~/.kube/config", "~/.kube/**"],
  ["~/.docker/config.json", "~/.docker/config.json"],
  ["~/.netrc", "~/.netrc"],
  ["~/.npmrc", "~/.npmrc"],
  ["~/.git-credentials", "~/.git-credentials"],
  ["~/.claude/.credentials.json", "~/.claude/.credentials.json"],
  ["certs/server.key", "*.key"],
  ["certs/server.pem", "*.pem"],
];

/** Text by which a rule can tell the usual secret files in a command. With a `$`, it has to end a word. */
export const SECRET_MARKS: readonly string[] = [
  ...[
    " .env",
    "/.env",
    ":.env",
    "<.env",
    ".pem$",
    ".key$",
    ".p12$",
    ".pfx$",
    ".tfstate",
    ".tfvars",
    "id_rsa",
    "id_ed25519",
    "id_ecdsa",
  ],
  ...[
    "/.ssh",
    ".ssh/",
    "/.aws",
    ".aws/",
    "/.azure",
    ".gnupg",
    ".kube/",
    ".config/gh",
    ".config/gcloud",
    ".docker/config",
    ".codex/auth",
  ],
  ...[
    ".netrc",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".git-credentials",
    ".vault-token",
    ".dev.vars",
    ".claude.json",
  ],
  ...[
    ".m2/settings",
    "sh_history",
    "credentials.json",
    "credentials.toml",
    "secrets.json",
    "secrets.y",
    "/run/secrets",
  ],
  ...["client_secret", "service-account.json", "kubeconfig$", ".keystore$", ".jks$"],
];

export function isSecretFile(path: string): boolean {
  return SECRET_FILE.test(path) && !PUBLIC_FILE.test(path);
}

const TELLS_OF_SECRETS =
  /(^|[/._-])(tokens?|secrets?|passwords?|creds|api_?keys?)(\.txt|\/[^./]*(\.(txt|json|ya?ml|toml))?)?$|\/(wp-config\.php|local\.settings\.json)$|^\/root(\/|$)/i;

/** Far more programs keep a login in a hidden folder of the home than we could list. */
export function maybeSecretFile(path: string, { home, cwd }: Place): boolean {
  return isWithin(path, cwd)
    ? TELLS_OF_SECRETS.test(path.slice(cwd.length))
    : TELLS_OF_SECRETS.test(path) ||
        (path.startsWith(`${home}/.`) && !PUBLIC_FILE.test(path) && !AGENT_SETTINGS.test(path));
}

export const MAY_SHOW_SECRET = "read a file that may hold a login";

export const SHOWS_SECRET_FILE: Action = { effects: ["secrets"], does: "read your keys and logins" };

const AGENT_SETTINGS =
  /(^|\/)\.claude(\/(settings[^/]*|whyask[^/]*|\*|(hooks|plugins|agents|commands|skills)(\/.*)?))?$|(^|\/)\.(cursor|vscode)\/(mcp|cli)\.json$|(^|\/)(\.mcp\.json|\.claude\.json|managed-settings[^/]*|opencode\.jsonc?)$|(^|\/)\.(codex|gemini)(\/(config\.toml|settings\.json|(rules|policies)(\/.*)?))?$|^\/etc\/claude-code(\/|$)/i;

export const SETTINGS_FILES: readonly (readonly [example: string, pattern: string])[] = [
  [".claude/settings.json", ".claude/settings*.json"],
  [".claude/settings.local.json", ".claude/settings*.json"],
  ["~/.claude/settings.json", "~/.claude/settings*.json"],
  [".mcp.json", ".mcp.json"],
];

/** What is written here runs later, without anyone asking for it. */
const RUNS_LATER =
  /(^|\/)\.git\/(hooks(\/|$)|config$)|(^|\/)\.husky\/|\/git\/config$|profile\.ps1$|(^|\/)\.(gitconfig|bashrc|bash_(profile|login|logout|aliases)|zshrc|zshenv|zprofile|zlogin|profile|envrc|vimrc)$|\/\.ssh\/(authorized_keys|config)$|\/(LaunchAgents|LaunchDaemons|autostart|cron[\w.]*)\/|\/config\.fish$/;
const SYSTEM_FILE = /^\/(etc|usr|bin|sbin|boot|lib|System)(\/|$)|^\/dev\/(sd|nvme|r?disk|hd|vd|mem)/;

/** What changing this file does beyond changing a file, if anything. */
export function riskOfChanging(path: string): Action | undefined {
  if (AGENT_SETTINGS.test(path)) return { effects: ["permissions"], does: "change the agent's own settings" };
  if (RUNS_LATER.test(path))
    return { effects: ["runs-anything"], does: "change a file whose commands run later" };
  if (SYSTEM_FILE.test(path)) return { effects: ["destroys"], does: "overwrite a system file" };
  // No commit holds these, so an edit of one may not be recoverable.
  return isSecretFile(path) || /(^|\/)\.git(\/|$)/.test(path)
    ? { effects: ["unknown"], does: "change a file that git cannot bring back" }
    : undefined;
}
