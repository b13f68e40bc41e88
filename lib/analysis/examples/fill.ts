import { ANY, type Glob } from "../patterns/glob";

/** From the most natural word to one that no other pattern is likely to name. */
const FILLERS = ["example", "--verbose", "q7z"];

/** What a person might type between these two literals. */
function fillerBetween(before: string, after: string, filler: string, isLazy: boolean): string {
  if (before === "") {
    if (after.startsWith(" ")) return isLazy ? "make" : "deploy";
    if (after.startsWith("/")) return isLazy ? "cat ~" : `deploy ${filler}`;
    return isLazy ? "" : `deploy ${filler}${after === "" ? "" : " "}`;
  }
  if (/^gh api (.* )?(-[fF]|--(raw-)?field) ?$/.test(before) && !after.startsWith("="))
    return `${before.endsWith(" ") ? "" : " "}${filler.replace(/^-+/, "")}=1`;
  const endsWord = after === "" || after.startsWith(" ");
  if (before.endsWith(" ")) return endsWord || after.startsWith("/") ? filler : isLazy ? "" : `${filler} `;
  if (/[/=:_.-]$/.test(before)) return filler;
  return isLazy ? "" : `-${filler.replace(/^-+/, "")}`;
}

/** Texts that the glob matches, the one that looks most like a command first. */
export function fill(glob: Glob): string[] {
  const [head = "", ...literals] = glob.split(ANY);
  const texts = FILLERS.flatMap((filler, index) =>
    (index === 0 ? [true, false] : [false]).map((isLazy) =>
      literals.reduce((text, literal) => text + fillerBetween(text, literal, filler, isLazy) + literal, head),
    ),
  );
  return [...new Set(texts)].filter((text) => text !== "");
}
