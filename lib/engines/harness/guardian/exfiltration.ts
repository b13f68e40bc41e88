import type { PartActions } from "../../../effects/bash-parts";
import { isOfTheNetwork } from "../../../effects/catalogue";
import { SHOWS_THE_ENVIRONMENT } from "../../../effects/effect";
import type { Step } from "../../../effects/line";
import { showsSecret } from "../../../effects/touched";
import { SHOWS_SECRET_VARIABLE } from "../../../effects/variables";
import type { Place } from "../../../shell/paths";
import { isSocket } from "../../../shell/bash/locate";

const SECRET_WORD = /token|secret/i;

/** A mere mention counts, in any text. The catalogue adds the files that a command reaches without naming them. */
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

/** Why this text looks as if it handles a credential, if it does. */
export function secretNamedIn(text: string): string | undefined {
  const [word] = SECRET_WORD.exec(text) ?? [];
  if (word) return `It mentions "${word}", so it may expose a credential.`;
  const [file] = CREDENTIAL_FILE.exec(text) ?? [];
  return file && `It touches a credential file (${file}).`;
}

export function secretReadBy(parts: readonly PartActions[], place: Place): string | undefined {
  const file = parts
    .flatMap(({ touches }) => touches)
    .find((touch) => touch.access === "read" && showsSecret(touch, place));
  return file && `It touches a credential file (${file.path}).`;
}

/** The two may be joined by a pipe, a substitution or a file, so being on one line is enough. */
export function environmentLeak(steps: readonly Step[], parts: readonly PartActions[]): string | undefined {
  const reachesNetwork =
    parts.some(({ runs }) => runs.some(({ reading }) => isOfTheNetwork(reading?.program))) ||
    steps.some(({ redirects }) => redirects.some(isSocket));
  const readsEnvironment =
    steps.some(({ part }) => CREDENTIAL_VARIABLE.test(part.text)) ||
    parts.some(({ actions }) =>
      actions.some((one) => one === SHOWS_SECRET_VARIABLE || one.does === SHOWS_THE_ENVIRONMENT),
    );
  return reachesNetwork && readsEnvironment ? "It can send the environment to the network." : undefined;
}
