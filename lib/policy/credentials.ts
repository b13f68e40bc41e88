/** A value that is written out: not a variable, a substitution, a wildcard or a `<placeholder>`. */
const VALUE = String.raw`["']?[^\s"'$*<\x60(){}\\][^\s"'*)]{5}`;

const SIGNS: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["a private key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/],
  ["a GitHub token", /\b(?:gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20})/],
  ["an AWS access key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/],
  [
    "an API key",
    /\b(?:sk-[\w-]{20}|[sr]k_(?:live|test)_\w{12}|AIza[\w-]{30}|xox[abpr]-[\w-]{10}|glpat-[\w-]{16}|(?:npm|hf|sbp)_[A-Za-z0-9]{30})/,
  ],
  ["a JSON web token", /(?<![\w-])eyJ[\w-]{10,2000}\.eyJ/],
  ["a password in a URL", /:\/\/[^\s/:@]{0,100}:[^\s/@$*<{][^\s/@]{0,200}@/],
  [
    "an authorization header",
    new RegExp(String.raw`\b(?:Bearer|Authorization: ?(?:Basic|token)) ${VALUE}`, "i"),
  ],
  ["a user and password", /\bcurl\b.{0,200} (?:-u|--user)[ =]["']?[^\s:]{1,100}:[^\s$*<"']{3}/],
  [
    "a password or key",
    new RegExp(
      String.raw`(?:(?:passw(?:or)?d|secret|token|(?:api|access|secret|private)[_-]?key)(?:=|\\?["']: ?\\?|: )|--(?:password|token|api-key) (?!-))${VALUE}`,
      "i",
    ),
  ],
];

/** What kind of credential the text seems to hold, such as "a GitHub token". A guess by its shape alone. */
export function credentialIn(text: string): string | undefined {
  return SIGNS.find(([, pattern]) => pattern.test(text))?.[0];
}
