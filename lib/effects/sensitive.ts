import type { Action } from "./effect";

// The files and variables that make a harmless command risky. Paths here have forward slashes.

const SECRET_FILE = new RegExp(
  [
    String.raw`(^|/)\.(ssh|aws|azure|gnupg|kube|password-store)(/|$)`,
    String.raw`(^|/)\.(netrc|npmrc|pypirc|pgpass|git-credentials|envrc|vault-token|dev\.vars|my\.cnf)$`,
    String.raw`(^|/)\.env([._-][\w.-]+)?$|[\w-]\.env$`,
    String.raw`(^|/)id_(rsa|dsa|ecdsa|ed25519)[\w-]*$`,
    String.raw`[\w*-]\.(pem|key|p12|pfx|jks|keystore|tfstate|kdbx)$`,
    String.raw`(^|/)\.?(credentials|secrets?|service-account[\w-]*)\.(json|toml|ya?ml|tfrc\.json)$|(^|/)\.\w+/credentials$`,
    String.raw`(^|/)\.(docker/config\.json|codex/auth\.json|claude\.json|m2/settings\.xml)$|(^|/)\.config/(gh|gcloud|op|rclone)(/|$)`,
    String.raw`^/etc/g?shadow$|^/proc/[^/]+/environ$|^/(var/)?run/secrets(/|$)|/Library/Keychains(/|$)`,
  ].join("|"),
  "i",
);
const PUBLIC_FILE =
  /\.(example|sample|template|dist|pub|md|[cm]?[jt]sx?)$|(^|\/)known_hosts$|^(process|import\.meta)\.env$/i;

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

export function isSecretFile(path: string): boolean {
  return SECRET_FILE.test(path) && !PUBLIC_FILE.test(path);
}

export const SHOWS_SECRET_FILE: Action = { effects: ["secrets"], does: "read your keys and logins" };

const AGENT_SETTINGS =
  /(^|\/)\.claude(\/(settings[^/]*|whyask[^/]*|\*|(hooks|plugins)(\/.*)?))?$|(^|\/)(\.mcp\.json|\.claude\.json|managed-settings[^/]*|opencode\.jsonc?)$|(^|\/)\.(codex|gemini)(\/(config\.toml|settings\.json|(rules|policies)(\/.*)?))?$|^\/etc\/claude-code(\/|$)/i;

export const SETTINGS_FILES: readonly (readonly [example: string, pattern: string])[] = [
  [".claude/settings.json", ".claude/settings*.json"],
  [".claude/settings.local.json", ".claude/settings*.json"],
  ["~/.claude/settings.json", "~/.claude/settings*.json"],
  [".mcp.json", ".mcp.json"],
];

/** What is written here runs later, without anyone asking for it. */
const RUNS_LATER =
  /(^|\/)\.git\/(hooks(\/|$)|config$)|(^|\/)\.(gitconfig|bashrc|bash_profile|zshrc|zshenv|zprofile|profile)$|\/\.ssh\/(authorized_keys|config)$|\/(LaunchAgents|LaunchDaemons|autostart|cron[\w.]*)\/|\/config\.fish$/;
const SYSTEM_FILE = /^\/(etc|usr|bin|sbin|boot|lib|System)(\/|$)|^\/dev\/(sd|nvme|r?disk|hd|vd|mem)/;

/** What changing this file does beyond changing a file, if anything. */
export function riskOfChanging(path: string): Action | undefined {
  if (AGENT_SETTINGS.test(path)) return { effects: ["permissions"], does: "change the agent's own settings" };
  if (RUNS_LATER.test(path))
    return { effects: ["runs-anything"], does: "change a file whose commands run later" };
  return SYSTEM_FILE.test(path) ? { effects: ["destroys"], does: "overwrite a system file" } : undefined;
}

export function isSecretVariable(name: string): boolean {
  return (
    /(TOKEN|SECRET|PASSW(OR)?D|_PASS$|(API|ACCESS|PRIVATE|_)KEY$|CREDENTIALS?$|DATABASE_URL|_PAT$)/i.test(
      name,
    ) && !/tokens|_(file|path|dir|count)$/i.test(name)
  );
}

/** Variables whose value other programs run, or load as code. */
const STEERS_PROGRAMS =
  /^(LD_(PRELOAD|AUDIT|LIBRARY_PATH)|DYLD_\w+|BASH_ENV|ENV|PROMPT_COMMAND|(GIT_|GH_|MAN)?(PAGER|EDITOR)|VISUAL|BROWSER|LESSOPEN|(GIT|SSH)_ASKPASS|GIT_(SSH|SSH_COMMAND|EXTERNAL_DIFF|SEQUENCE_EDITOR|PROXY_COMMAND|EXEC_PATH|CONFIG\w*)|NODE_OPTIONS|PYTHONSTARTUP|PERL5OPT|RUBYOPT|JAVA_TOOL_OPTIONS|RUSTC(_WRAPPER)?|npm_config_script_shell)$/;
const HARMLESS_STEERING =
  /^(|cat|true|false|less|:|\d|\/dev\/null|dev\w*|test\w*|prod\w*|staging|(\s*--(max-[\w-]+=\d+|no-[\w-]+|experimental-vm-modules|enable-source-maps|trace-\w+))+)$/;

/** What setting this variable does to the commands after it, if anything. */
export function riskOfSetting(name: string, value: string): Action | undefined {
  if (name === "PATH") return { effects: ["unknown"], does: "change which program a name stands for" };
  const steers = STEERS_PROGRAMS.test(name)
    ? !HARMLESS_STEERING.test(value)
    : name === "GOFLAGS" && /-(tool)?exec/.test(value);
  return steers ? { effects: ["runs-anything"], does: `run any code through ${name}` } : undefined;
}
