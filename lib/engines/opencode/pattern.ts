import { locateSegments } from "../../trace/wildcard";

/** `*` is any text and `?` any one character. Only the latest `*` is ever retried, so no pattern can hang it. */
function coversText(pattern: string, text: string): boolean {
  let [at, from, star, resume] = [0, 0, -1, 0];
  while (from < text.length) {
    if (pattern[at] === "*") [star, resume] = [at++, from];
    else if (pattern[at] === "?" || pattern[at] === text[from]) [at, from] = [at + 1, from + 1];
    else if (star < 0) return false;
    else [at, from] = [star + 1, ++resume];
  }
  return /^\**$/.test(pattern.slice(at));
}

function globTest(glob: string): (text: string) => boolean {
  const segments = glob.split("*");
  return glob.includes("?")
    ? (text) => coversText(glob, text)
    : (text) => locateSegments(segments, text) !== undefined;
}

/** A backslash counts as a slash, in a pattern and in what it is held against. */
export function withSlashes(text: string): string {
  return text.replaceAll("\\", "/");
}

/** Tests a text that has been through `withSlashes`. A final ` *` also matches the bare command. */
export function patternTest(pattern: string): (text: string) => boolean {
  const glob = withSlashes(pattern);
  const [whole, bare] = [globTest(glob), globTest(glob.slice(0, -2))];
  return glob.endsWith(" *") ? (text) => whole(text) || bare(text) : whole;
}

export function matchesPattern(pattern: string, text: string): boolean {
  return patternTest(pattern)(withSlashes(text));
}
