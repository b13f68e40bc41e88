const STRING = /"(?:\\.|[^"\\])*"/g;

/** A filter without its strings. Those with `\(…)` in them are code too, and stay. */
function codeOf(filter: string): string {
  return filter.replace(STRING, (text) => (text.includes("\\(") ? text : '""'));
}

/** For jq, yq and the `--jq` of gh. Neither `.env` nor the key of `{env: 1}` is the environment. */
export function readsEnvironment(filter: string): boolean {
  return /(?<![\w.$])(str)?env(subst)?\b(?!\s*:)|\$ENV\b/.test(codeOf(filter));
}

export function loadsFiles(filter: string): boolean {
  return /(?<![\w.$])(load\w*\s*\(|(import|include) ")/.test(codeOf(filter));
}
