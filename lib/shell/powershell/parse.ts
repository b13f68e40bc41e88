import { MAX_NESTING, TOO_DEEP } from "../bash/nesting";
import { Scanner } from "./scanner";
import type { Construct, ConstructKind, Part, Redirect, Script, Word } from "./syntax";
import { readArgument, readString, readWord, VARIABLE } from "./words";

// A recursive descent over PowerShell's statements, pipelines and commands. An expression is read only for the
// brackets and strings in it, since those are where a command can stand. It is written by hand because the
// grammars on npm are tree-sitter's, whose WebAssembly starts asynchronously, and `decide` is synchronous.

const OPENING = /[$@]?\(|@?\{|\[/y;
const CLOSING = /[)}]|$/y;
const ENDS_AN_ELEMENT = /[\r\n;|&)}]|$/y;
const SEPARATOR = /[\r\n;]/y;
const CHAIN = /&&|\|\|/y;
const PIPE = /(?:\s*\n[^\S\n]*)?\|(?!\|)/y;
const REDIRECT = /[1-6*]?>(?:&[12]|>?)/y;
const DISCARDS = /^\$(null|\{null\})$/i;
const INVOCATION = /&(?!&)|\.(?=[\s$('"{])/y;
const VERBATIM = /--%(?=\s|$)[^\r\n|]*/y;
const STARTS_AN_EXPRESSION =
  /[$(@[{!+,'"\u2018-\u201e]|-(?![\p{L}])|-(?:b?not|split|join)\b|(?:0x[\da-f]+|\d*\.?\d+)(?:[kmgtp]b|[dl])?(?![\p{L}\d_\\])/iuy;
const ASSIGNS = /(?:[-+*/%]|\?\?)?=/y;
const OPERATOR = /[-\u2013-\u2015]\p{L}+|[,*/%]|\+(?!\+)|-(?!-)/uy;
const STEP_OR_NAME = /\+\+|--|[\p{L}\d_]+|[^]/uy;
const AFTER_A_NAME = /[\p{L}\d_]/u;

const WITH_A_BLOCK =
  /(?:if|elseif|else|for|foreach(?=\s*\()|while|until|do|switch|try|catch|finally|trap|function|filter|class|enum|data|param|begin|process|end|clean|dynamicparam)(?=[\s({[]|$)/iy;
/** Their blocks hold labels and members, which are no commands. */
const WITH_CLAUSES = /^(switch|class|enum)$/i;
const MAY_END_AT_BRACKET = /^(param|while|until)$/i;
const WITH_A_VALUE = /(?:return|throw|exit|break|continue)(?=[\s;(){}]|$)/iy;
const USING = /using\s+(?:namespace|module|assembly)\b[^\r\n;]*/iy;
const LOOP_VARIABLE = /\s*\$\w+\s+in\b/iy;
const LABEL = /:\w+\s+/y;

function readInside(
  scanner: Scanner,
  kind: ConstructKind | undefined,
  read: (scanner: Scanner) => void,
): void {
  const start = scanner.at;
  const opening = scanner.take(OPENING) ?? "";
  if (++scanner.depth > MAX_NESTING) scanner.giveUp(TOO_DEEP.message);
  else read(scanner);
  scanner.depth--;
  if (scanner.next === (opening.endsWith("(") ? ")" : opening === "[" ? "]" : "}")) scanner.at++;
  else scanner.fail(`a ${opening} is never closed`);
  if (kind) scanner.found(kind, start);
}

/** One token of an expression. */
function readToken(scanner: Scanner): void {
  if (!readString(scanner, readBrackets) && !readBrackets(scanner) && !scanner.take(VARIABLE))
    scanner.take(STEP_OR_NAME);
}

/** An index, a type, a method's arguments, or the clauses of a `switch`. */
function readTokens(scanner: Scanner): void {
  for (scanner.skipLines(); scanner.peek(CLOSING) === undefined && scanner.next !== "]"; scanner.skipLines())
    readToken(scanner);
}

function readEntries(scanner: Scanner): void {
  for (scanner.skipLines(); scanner.peek(CLOSING) === undefined; scanner.skipLines())
    if (scanner.take(ASSIGNS)) {
      scanner.skipLines();
      readStatement(scanner, "");
    } else readToken(scanner);
}

function readBrackets(scanner: Scanner): boolean {
  const opening = scanner.peek(OPENING);
  if (opening === undefined) return false;
  if (opening === "[") readInside(scanner, undefined, readTokens);
  else if (opening === "@{") readInside(scanner, "hashtable", readEntries);
  else readInside(scanner, opening === "{" ? "block" : "subexpression", readStatements);
  return true;
}

function readRedirect(scanner: Scanner): Redirect | undefined {
  const start = scanner.at;
  const operator = scanner.take(REDIRECT);
  if (operator === undefined) return undefined;
  let target: Word | undefined;
  if (!operator.includes("&")) {
    scanner.skipBlanks();
    target = readWord(scanner, readBrackets);
    if (!target) scanner.fail("a redirect names no file");
  }
  const redirect = { start, end: scanner.at, target: DISCARDS.test(target?.text ?? "") ? undefined : target };
  scanner.redirects.push(redirect);
  return redirect;
}

function readExpression(scanner: Scanner): Construct {
  const start = scanner.at;
  let end = start;
  for (; scanner.peek(ENDS_AN_ELEMENT) === undefined; scanner.skipBlanks()) {
    if (scanner.take(ASSIGNS)) {
      scanner.skipLines();
      // Each `=` of `$a = $b = …` nests, but what is assigned is shown at the depth of its line.
      if (scanner.peek(STARTS_AN_EXPRESSION) === undefined) readStatement(scanner, "");
      else readAssigned(scanner);
      return scanner.found(
        "assignment",
        start,
        start + scanner.text.slice(start, scanner.at).trimEnd().length,
      );
    }
    const isCall = scanner.next === "(" && AFTER_A_NAME.test(scanner.text.charAt(scanner.at - 1));
    if (isCall) readInside(scanner, undefined, readTokens);
    else if (scanner.take(OPERATOR)) {
      scanner.skipLines();
      // In `-not(a)`, the bracket is no method's.
      readBrackets(scanner);
    } else if (!readRedirect(scanner)) readToken(scanner);
    end = scanner.at;
  }
  return scanner.found("expression", start, end);
}

function readAssigned(scanner: Scanner): void {
  if (++scanner.depth > MAX_NESTING) scanner.giveUp(TOO_DEEP.message);
  else readStatement(scanner, "");
  scanner.depth--;
}

function readCommand(scanner: Scanner, operator: string, input: Part["input"]): Part | undefined {
  const { at: start, depth } = scanner;
  if (scanner.take(INVOCATION)) scanner.skipBlanks();
  const name = readWord(scanner, readBrackets);
  if (!name) return void scanner.fail("a command is missing");
  const args: Word[] = [];
  const redirects: Redirect[] = [];
  let end = name.end;
  for (scanner.skipBlanks(); scanner.peek(ENDS_AN_ELEMENT) === undefined; scanner.skipBlanks()) {
    const from = scanner.at;
    if (scanner.next === "<") scanner.fail("PowerShell has no < operator");
    const verbatim = scanner.take(VERBATIM);
    if (verbatim !== undefined)
      args.push({ ...scanner.found("verbatim", from), kind: "computed", value: verbatim, items: [] });
    else {
      const redirect = readRedirect(scanner);
      const argument = redirect ? undefined : readArgument(scanner, readBrackets);
      if (redirect) redirects.push(redirect);
      if (argument) args.push(argument);
    }
    if (scanner.at === from) scanner.at++;
    end = scanner.at;
  }
  const part = {
    start,
    end,
    text: scanner.text.slice(start, end),
    name,
    args,
    redirects,
    operator,
    depth,
    input,
  };
  scanner.parts.push(part);
  return part;
}

function readPipeline(scanner: Scanner, operator: string): void {
  let input: Part["input"];
  do {
    scanner.skipLines();
    const isExpression = scanner.peek(STARTS_AN_EXPRESSION) !== undefined;
    if (isExpression && input) scanner.fail("only a command can follow a pipe");
    input = isExpression ? readExpression(scanner) : readCommand(scanner, input ? "|" : operator, input);
  } while (scanner.take(PIPE));
}

/** From a keyword to the end of its block. An `else` or a `catch` is read as a statement of its own. */
function readBlockStatement(scanner: Scanner, keyword: string): void {
  for (scanner.skipLines(); scanner.next !== "{"; scanner.skipLines()) {
    if (scanner.peek(CLOSING) !== undefined) return scanner.fail(`${keyword} has no block`);
    if (scanner.next !== "(") readToken(scanner);
    else {
      readInside(scanner, undefined, () => {
        scanner.take(LOOP_VARIABLE);
        readStatements(scanner);
      });
      if (MAY_END_AT_BRACKET.test(keyword) && !scanner.peek(/\s*\{/y)) return;
    }
  }
  readInside(scanner, undefined, WITH_CLAUSES.test(keyword) ? readTokens : readStatements);
}

function readStatement(scanner: Scanner, operator: string): void {
  scanner.take(LABEL);
  const start = scanner.at;
  const using = scanner.take(USING);
  if (using) return void scanner.found(/^using\s+namespace/i.test(using) ? "keyword" : "directive", start);
  const keyword = scanner.take(WITH_A_BLOCK);
  if (keyword) {
    scanner.found("keyword", start);
    return readBlockStatement(scanner, keyword);
  }
  if (scanner.take(WITH_A_VALUE)) {
    scanner.found("keyword", start);
    scanner.skipBlanks();
    if (scanner.next !== "&" && scanner.peek(ENDS_AN_ELEMENT) !== undefined) return;
  }
  readPipeline(scanner, operator);
  for (let chain = scanner.take(CHAIN); chain; chain = scanner.take(CHAIN)) {
    scanner.found("chain", scanner.at - chain.length);
    readPipeline(scanner, chain);
  }
  if (scanner.next === "&") scanner.found("background", scanner.at++);
}

function readStatements(scanner: Scanner): void {
  let operator = "";
  let isFirst = true;
  for (scanner.skipBlanks(); scanner.peek(CLOSING) === undefined; scanner.skipBlanks()) {
    const separator = scanner.take(SEPARATOR);
    if (separator) {
      if (!isFirst) operator ||= separator === ";" ? ";" : "\n";
      continue;
    }
    const start = scanner.at;
    readStatement(scanner, operator);
    if (scanner.at === start) scanner.at++;
    operator = scanner.text[scanner.at - 1] === "&" ? "&" : "";
    isFirst = false;
  }
}

/** Never throws: text that does not parse gives `errors`, and the commands that could be made out. */
export function parsePowerShell(text: string): Script {
  const scanner = new Scanner(text);
  for (readStatements(scanner); scanner.next !== ""; readStatements(scanner)) {
    scanner.fail(`a ${scanner.next} closes nothing`);
    scanner.at++;
  }
  const { parts, constructs, redirects, errors } = scanner;
  const inOrder = (a: { start: number }, b: { start: number }): number => a.start - b.start;
  return { parts: parts.sort(inOrder), constructs: constructs.sort(inOrder), redirects, errors };
}
