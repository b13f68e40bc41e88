const ONLY_PLAIN_ASCII = /^[ -~\t\n]*$/;

function replaceInvisible(text: string, spell: (character: string) => string): string {
  // Building the regex below takes a hook a noticeable time.
  if (ONLY_PLAIN_ASCII.test(text)) return text;
  // Controls, format characters (direction marks, zero widths), fillers, and every space but the plain one.
  return text.replace(/(?![ \t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu, spell);
}

/** JSON with the same characters as escapes, so that it means the same and cannot steer a terminal. */
export function visibleJson(value: unknown): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return replaceInvisible(JSON.stringify(value), (character) => character.split("").map(escaped).join(""));
}

/** Spells out characters that hide or reorder text, as `‹U+202E›`. Use it wherever a user's text is shown. */
export function visible(text: string): string {
  return replaceInvisible(text, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return `‹U+${code.toString(16).toUpperCase().padStart(4, "0")}›`;
  });
}
