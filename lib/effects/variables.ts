import type { Word } from "../shell/bash/syntax";
import type { Action } from "./effect";

// The variables that make a harmless command risky.

export function isSecretVariable(name: string): boolean {
  return (
    /(TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|JWT$|BEARER|_(PASS|PWD|PAT|DSN|AUTH)$|(API|ACCESS|PRIVATE|_)KEY$|CREDENTIALS?$|CONNECTION_?STRING|(DATABASE|DB|REDIS|POSTGRES|MONGO(DB)?)_UR[LI])/i.test(
      name,
    ) && !/tokens|(cache|public|sort|primary|partition|issue|project)_key|_(file|path|dir|count)$/i.test(name)
  );
}

export const SHOWS_SECRET_VARIABLE: Action = { effects: ["secrets"], does: "show or send a secret variable" };

/** `${#TOKEN}` and `${TOKEN:+set}` tell only whether there is one. */
export function holdsSecret({ expansions }: Word): boolean {
  return expansions.some(
    ({ name, text }) => name !== undefined && isSecretVariable(name) && !/^\$\{(#|\w+:?\+)/.test(text),
  );
}

/** `${!NAME}` can be any variable. `${X@P}` runs the commands in one, as arithmetic does those in `'a[$(…)]'`. */
export function isIndirect({ expansions, value }: Word): boolean {
  return (
    (expansions.length === 0 && /^\w+\[(\$\(|`)/.test(value)) ||
    expansions.some(({ kind, text }) => kind === "parameter" && /^\$\{!\w+[^\w[]|@P\}$/.test(text))
  );
}

function oneOf(names: string): RegExp {
  return new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`, "i");
}

/** Variables whose value other programs run, or load as code. */
const IS_RUN =
  oneOf(String.raw`LD_(PRELOAD|AUDIT|LIBRARY_PATH) DYLD_\w+ BASH_ENV ENV PROMPT_COMMAND PS4 \w*(PAGER|EDITOR|ASKPASS)
  VISUAL (GH_)?BROWSER LESS(OPEN|CLOSE) \w+_EXTERNAL_DIFF GIT_(SSH|SSH_COMMAND|PROXY_COMMAND|EXEC_PATH|TEMPLATE_DIR|CONFIG\w*) RSYNC_RSH
  NODE_OPTIONS PYTHONSTARTUP PERL5OPT RUBYOPT _?JAVA(_TOOL)?_OPTIONS DOTNET_STARTUP_HOOKS RUSTC(\w*_WRAPPER)?
  CARGO_\w+_(RUNNER|LINKER|WRAPPER) npm_config_(script_shell|node_options)`);

/** Variables that say where a program finds its code, its options or its server. */
const REDIRECTS =
  oneOf(String.raw`PATH HOME SHELL ZDOTDIR XDG_CONFIG_HOME (PYTHON|NODE_|CLASS)PATH PYTHONHOME PERL5LIB RUBYLIB CC CXX
  MAKE(FLAGS|FILES) \w+_ADDOPTS TAR_OPTIONS RIPGREP_CONFIG_PATH WGETRC CURL_HOME GIT_(DIR|ALLOW_PROTOCOL) (https?|all)_proxy
  npm_config_(registry|userconfig) PIP_(EXTRA_)?INDEX_URL BUNDLE_GEMFILE KUBECONFIG AWS_CONFIG_FILE PSQLRC LESS (GH|DOCKER)_HOST
  GIT_(TRACE\w*|INDEX_FILE|WORK_TREE) TF_CLI_(ARGS\w*|CONFIG_FILE) PYTEST_PLUGINS GO(ROOT|ENV|AUTH|CACHEPROG) RUSTDOC
  (CARGO|RUSTUP|GRADLE_USER|GNUPG)_?HOME (GH|CLAUDE)_CONFIG_DIR DOCKER_CONFIG AWS_ENDPOINT_URL\w* npm_config_(git|globalconfig)`);

/** Many tools take more options, or a program to start, from a variable with such a name. */
const CARRIES_OPTIONS =
  /^[A-Z]\w*(FLAGS|_OPTS|_OPTIONS|_ARGS|_COMMAND|_CMD|_SHELL|_PLUGINS?|_EXECUTABLE|_BINARY(_PATH)?)$/;
/** Among those options, what leads to code: a path from outside the project, a plugin or an agent. */
const NAMES_CODE = /(^|[\s=:]|-B)(\/|~|\.\.)|plugin|javaagent|wrapper/;

/** A tool chain's own variables say where it finds its compiler, its packages and its registry. Its caches hold no such thing. */
const OF_A_TOOL_CHAIN =
  /^(?!\w*(CACHE|TMP|TARGET_DIR|LOG))((CARGO|UV|PIP|POETRY|GEM|BUNDLE|NPM_CONFIG|npm_config|YARN|BUN|DENO|HELM|MSBUILD)_|PYTHON|RUST|GO(PROXY|PATH)$)/;

const HARMLESS_VALUE =
  /^(|cat|true|false|less|:|\d|\/dev\/null|dev\w*|test\w*|prod\w*|staging|local|gcc|clang|(\s*--(max[-_][\w-]+=\d+|no-[\w-]+|experimental-vm-modules|enable-source-maps|openssl-legacy-provider|trace-\w+))+)$/;
/** `PYTHONPATH=src` finds only the project's own code. */
const IN_THE_PROJECT = /^(\.|\w[\w/-]*)(:(\.|\w[\w/-]*))*$/;

/** What setting this variable does to the commands after it, if anything. */
export function riskOfSetting(name: string, value: string): Action | undefined {
  // A script's own `path` or `editor` steers nothing.
  if (/[a-z]/.test(name) && !/^(npm|TF_CLI)_|_proxy$/.test(name)) return undefined;
  const flagRuns = /^(GO|RUST)FLAGS$/.test(name) && /-(tool)?exec|linker/.test(value);
  if (flagRuns || (IS_RUN.test(name) && !HARMLESS_VALUE.test(value)))
    return { effects: ["runs-anything"], does: `run any code through ${name}` };
  if (name === "GIT_TRACE_REDACT") return { effects: ["secrets"], does: "show the logins that git sends" };
  const isHarmless =
    name !== "PATH" &&
    (HARMLESS_VALUE.test(value) ||
      (name.endsWith("PATH") && !name.includes("CONFIG") && IN_THE_PROJECT.test(value)));
  return (REDIRECTS.test(name) && !isHarmless) ||
    ((CARRIES_OPTIONS.test(name) || OF_A_TOOL_CHAIN.test(name)) && NAMES_CODE.test(value))
    ? { effects: ["unknown"], does: `change what programs run or load, through ${name}` }
    : undefined;
}

/** Under another name, a secret could be shown without our noticing. */
export function risksOfAssigning(name: string, value: string, source: Word): Action[] {
  return [
    riskOfSetting(name, value) ?? [],
    holdsSecret(source) && !isSecretVariable(name) ? SHOWS_SECRET_VARIABLE : [],
  ].flat();
}
