// Gemini CLI reads an older TOML than our parser does. This is where the two part ways.
import { ParseError, parseTOML, traverseNodes, type AST } from "toml-eslint-parser";
import { Unreadable, type FileProblem } from "../rule-file/model";

export type Stretch = Pick<FileProblem, "offset" | "length">;

/** Our parser's words for faults that Gemini CLI may pass over. */
const TOLERATED = /^(Trailing comma|Control characters)/;

export function stretchOf(node: { readonly range: readonly [number, number] } | undefined): Stretch {
  const [start, end] = node?.range ?? [0, 1];
  return { offset: start, length: end - start };
}

function checkValue(node: AST.TOMLNode, text: string): void {
  if (node.type === "TOMLValue" && /^("""[^]*(?<!\\)""""|'''[^]*'''')$/.test(text.slice(...node.range)))
    throw new Unreadable(
      "dropped",
      "Its TOML reader ends a string at the first three quotes.",
      stretchOf(node),
    );
  if (node.type !== "TOMLArray") return;
  const types = new Set(node.elements.map((item) => (item.type === "TOMLValue" ? item.kind : item.type)));
  if (types.size > 1)
    throw new Unreadable(
      "dropped",
      "Its TOML reader wants all items of a list to be of one type.",
      stretchOf(node),
    );
}

export function parsePolicyToml(text: string): AST.TOMLProgram {
  const start = stretchOf(undefined);
  if (text.startsWith("\uFEFF"))
    throw new Unreadable("dropped", "Its TOML reader does not allow a byte-order mark.", start);
  const loneReturn = text.search(/\r(?!\n)/);
  if (loneReturn >= 0)
    throw new Unreadable("unknown", "A line ends in a carriage return alone.", {
      offset: loneReturn,
      length: 1,
    });
  try {
    const program = parseTOML(text, { tomlVersion: "1.0" });
    traverseNodes(program, { enterNode: (node) => checkValue(node, text), leaveNode() {} });
    return program;
  } catch (error) {
    if (error instanceof RangeError) throw new Unreadable("unknown", "It nests too deeply.", start);
    if (!(error instanceof ParseError)) throw error;
    const kind = TOLERATED.test(error.message) ? "unknown" : "dropped";
    throw new Unreadable(kind, `${error.message.replace(/\.$/, "")}.`, { offset: error.index, length: 1 });
  }
}
