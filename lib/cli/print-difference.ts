import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { oneLine, paint, print } from "./output";

const DIFF_STYLES = new Map([
  ["+", "green"],
  ["-", "red"],
  ["@", "dim"],
] as const);

export async function printDifference(path: string, before: string, after: string): Promise<void> {
  const patch = createTwoFilesPatch(path, path, before, after, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const [, style] = [...DIFF_STYLES].find(([sign]) => line.startsWith(sign)) ?? [];
    await print(style ? paint(style, oneLine(line)) : oneLine(line));
  }
}
