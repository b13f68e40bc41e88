import { createScanner } from "jsonc-parser";
import { nodeAt, parseWithFaults } from "../../../policy/json-tree";

interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const PERMISSION_KEYS = ["allow", "ask", "deny", "defaultMode", "additionalDirectories"];

export function tokensOf(text: string): Token[] {
  const scanner = createScanner(text);
  const tokens: Token[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    tokens.push({ text: text.slice(start, end), start, end });
  }
  return tokens;
}

/** A comment takes the blanks before it and leaves its line breaks, so every rule stays on its line. */
function withoutComments(text: string): string {
  const GAP = "\0";
  const marked = tokensOf(text).map((token) =>
    /^\/[/*]/.test(token.text) ? token.text.replace(/[^\r\n]+/g, GAP) : token.text,
  );
  return marked
    .join("")
    .split(/(?<=\n)/)
    .map((line) => line.split(GAP).reduce((kept, piece) => kept.trimEnd() + piece))
    .join("");
}

/** Drops each trailing comma, and puts in the one that two neighbouring values lack. */
function withRightCommas(text: string): string {
  const tokens = tokensOf(text).filter((token) => token.text.trim() !== "");
  const pieces = tokens.map((token, index) => {
    const next = tokens[index + 1];
    const gap = text.slice(token.end, next?.start);
    if (token.text === "," && /^[\]},]/.test(next?.text ?? "}")) return gap;
    const lacksComma = /^["\]}\w-]/.test(token.text) && /^["{]/.test(next?.text ?? "") && gap.includes("\n");
    return token.text + (lacksComma ? "," : "") + gap;
  });
  return text.slice(0, tokens[0]?.start) + pieces.join("");
}

function isStrictObject(text: string): boolean {
  const { root, faults } = parseWithFaults(text);
  return faults.length === 0 && root?.type === "object";
}

/** The text without comments and stray or missing commas, if that makes broken JSON valid. All else stays on its line. */
export function repairSettings(text: string): string | undefined {
  // Such text is not UTF-8, and no repair of commas will help it.
  if (text.includes("\0")) return undefined;
  const repaired = withRightCommas(withoutComments(text));
  return repaired !== text && isStrictObject(repaired) ? repaired : undefined;
}

/** Whole settings for a pasted fragment, such as `"allow": […]` or `"permissions": {…}`. Else undefined. */
export function wrapFragment(text: string): string | undefined {
  const trimmed = text.trim().replace(/,$/, "");
  const hasBraces = !trimmed.startsWith('"');
  const indent = (lines: string): string => lines.replaceAll("\n", "\n  ");
  const object = hasBraces ? trimmed : `{\n  ${indent(trimmed)}\n}`;
  const { root } = parseWithFaults(object);
  if (nodeAt(root, ["permissions"])) return hasBraces ? undefined : `${object}\n`;
  if (!PERMISSION_KEYS.some((key) => nodeAt(root, [key]))) return undefined;
  return `{\n  "permissions": ${indent(object)}\n}\n`;
}
