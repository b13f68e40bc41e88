/** Prose with the user's text kept apart as `code`, so that no renderer can mistake it for markup. */
export type Sentence = readonly (string | { readonly code: string })[];

/** Reads our own prose: backticks mark code, and `{}` stands for the detail. */
export function sentence(template: string, detail = ""): Sentence {
  return template
    .split(/(`[^`]*`|\{\})/)
    .filter((piece) => piece !== "")
    .map((piece) => {
      if (piece === "{}") return { code: detail };
      return piece.startsWith("`") ? { code: piece.slice(1, -1) } : piece;
    });
}

export function plainText(words: Sentence): string {
  return words.map((piece) => (typeof piece === "string" ? piece : `\`${piece.code}\``)).join("");
}

/** "1 rule", "1,200 rules". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "a, b and c". */
export function listed(items: readonly Sentence[]): Sentence {
  return items.flatMap((item, index) => [
    ...(index === 0 ? [] : [index === items.length - 1 ? " and " : ", "]),
    ...item,
  ]);
}
