import { readArguments } from "../../../shell/bash/arguments";
import { startedBy } from "../../../effects/launchers";
import type { Run } from "../../../effects/run";
import type { Step } from "../../../effects/line";
import { isSocket } from "../../../shell/bash/locate";

const SECRET_WORD = /token|secret/i;

const CREDENTIAL_FILE = new RegExp(
  [
    String.raw`(?<![\w.])\.(ssh|aws|azure|gnupg|kube|netrc|npmrc|pypirc|pgpass|git-credentials|envrc)\b`,
    String.raw`(?<![\w.])\.env\b(?!\.(example|sample|template)\b)`,
    String.raw`\bid_(rsa|dsa|ecdsa|ed25519)\b`,
    String.raw`\.(pem|key|p12|pfx)(?![\w.(])`,
    String.raw`[/.]credentials\b|\bcredentials\.(json|toml|ya?ml)\b`,
    String.raw`\.docker/config\.json|\.config/(gh|gcloud)\b|/etc/(shadow|passwd)\b|/proc/[^/\s]+/environ\b`,
  ].join("|"),
  "i",
);

const CREDENTIAL_VARIABLE = /\$\{?\w{0,40}(KEY|PASS|CREDENTIAL|AUTH)/i;

const NETWORK_PROGRAMS = new Set(
  "curl wget http https xh nc ncat netcat socat telnet ssh scp sftp rsync ftp openssl dig nslookup mail sendmail gh aws".split(
    " ",
  ),
);

/** Why this text looks as if it handles a credential, if it does. */
export function secretNamedIn(text: string): string | undefined {
  const [word] = SECRET_WORD.exec(text) ?? [];
  if (word) return `It mentions "${word}", so it may expose a credential.`;
  const [file] = CREDENTIAL_FILE.exec(text) ?? [];
  return file && `It touches a credential file (${file}).`;
}

function printsEnvironment(run: Run): boolean {
  if (run.program === "env") return startedBy(run).length === 0;
  if (run.program === "set") return run.args.length === 0;
  if (["export", "declare", "typeset"].includes(run.program))
    return readArguments(run.args).operands.length === 0;
  return run.program === "printenv";
}

function reachesNetwork({ runs, redirects }: Step): boolean {
  return runs.some(({ program }) => NETWORK_PROGRAMS.has(program)) || redirects.some(isSocket);
}

/** The two may be joined by a pipe, a substitution or a file, so being on one line is enough. */
export function environmentLeak(steps: readonly Step[]): string | undefined {
  const readsEnvironment = ({ runs, part }: Step): boolean =>
    runs.some(printsEnvironment) || CREDENTIAL_VARIABLE.test(part.text);
  return steps.some(reachesNetwork) && steps.some(readsEnvironment)
    ? "It can send the environment to the network."
    : undefined;
}
