// What the site gets when it imports jsonc-parser, whose entry point builds three tables that nothing here uses.
// If a build misses an export of this file, add it here.
export { getNodeValue, parse, parseTree } from "jsonc-parser/lib/esm/impl/parser.js";
export { createScanner } from "jsonc-parser/lib/esm/impl/scanner.js";
