// Reads the declarative part of Starlark: calls, strings, lists, `+` and plain variables. Nothing is evaluated.
import { MAX_DEPTH } from "../../policy/json-tree";
import { MAX_RULES } from "../../trace/limits";
import { Unreadable } from "../rule-file/model";

export type Value = string | readonly Value[];

interface Token {
  readonly kind: "string" | "name" | "sign" | "end";
  readonly text: string;
  readonly offset: number;
  readonly length: number;
}

export interface StarlarkCall {
  readonly name: string;
  readonly offset: number;
  readonly length: number;
  readonly positional: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
}

const BLANK = /(?: |\r(?=\n)|\\\r?\n|#.*)+/y;
/** A tab is an error, except between statements on a line that holds at most a comment. */
const EMPTY_LINE = /[ \t]*(?=#|\r?\n|$)/y;
const STRING_START = /r?("""|'''|"|')/y;
const NAME = /[A-Za-z_]\w*/y;
const SIGNS = "()[],=+;";
/** Starlark has these, so a file that uses one may well be valid. */
const OTHER_SYNTAX = /^([\d.{}:*%<>!|&^~/-]|==|\+=|[fb]r?["'])/;
const OTHER_WORDS = /^(and|def|elif|else|for|if|in|lambda|load|not|or|pass|return|True|False|None)$/;
const RESERVED =
  /^(as|assert|async|await|break|class|continue|del|except|finally|from|global|import|is|nonlocal|raise|try|while|with|yield)$/;
/** Starlark and its usual extensions define these. Any other unknown name is a mistake. */
const BUILT_IN = new Set(
  `abs all any bool breakpoint bytes call_stack chr debug dict dir enum enumerate eval_type fail field filter float getattr
  hasattr hash int isinstance json len list map max min namespace ord partial pprint print range record repr reversed set
  sorted str struct tuple type typing zip`.split(/\s+/),
);
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|\r?\n|[^])/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\\": "\\", '"': '"', "'": "'" };

function cannotTell(at: Token): Unreadable {
  return new Unreadable(
    "unknown",
    `Only calls, strings, lists and plain variables are read, and "${at.text}" begins more than that. whyask never runs Starlark.`,
    at,
  );
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function readString(text: string, offset: number, [opening, quote = ""]: RegExpExecArray): Token {
  let end = offset + opening.length;
  while (!text.startsWith(quote, end)) {
    if (end >= text.length || (quote.length === 1 && text[end] === "\n"))
      throw new Unreadable("dropped", "This string has no closing quote.", { offset, length: 1 });
    end += text[end] === "\\" ? 2 : 1;
  }
  const body = text.slice(offset + opening.length, end);
  const token = { kind: "string", text: body, offset, length: end + quote.length - offset } as const;
  // Even in a raw string, a backslash before a quote is dropped.
  if (opening.startsWith("r"))
    return {
      ...token,
      text: body.replace(/\\([^])/g, (whole, next: string) => (`"'`.includes(next) ? next : whole)),
    };
  const unescaped = body.replace(ESCAPE, (whole, code: string) => {
    if (code.endsWith("\n")) return "";
    if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
    if (/[abfvxuU0-7]/.test(code)) throw cannotTell({ ...token, text: whole });
    return ESCAPES[code] ?? whole;
  });
  return { ...token, text: unescaped };
}

function readToken(text: string, offset: number): Token {
  const stringStart = matchAt(STRING_START, text, offset);
  if (stringStart) return readString(text, offset, stringStart);
  const name = matchAt(NAME, text, offset)?.[0];
  const found = name ?? text.charAt(offset);
  const token = { kind: name ? "name" : "sign", text: found, offset, length: found.length } as const;
  if (OTHER_WORDS.test(found) || RESERVED.test(found) || OTHER_SYNTAX.test(text.slice(offset, offset + 3)))
    throw cannotTell(token);
  if (name || SIGNS.includes(found)) return token;
  if (found === "\r") throw new Unreadable("unknown", "A line ends in a carriage return alone.", token);
  const what = { "\t": "a tab", "\uFEFF": "a byte-order mark" }[found] ?? `"${found}"`;
  throw new Unreadable("dropped", `Starlark does not allow ${what} here.`, token);
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  const open: Token[] = [];
  let lineStart = 0;
  for (let offset = 0; ;) {
    if (offset === lineStart && open.length === 0)
      offset += matchAt(EMPTY_LINE, text, offset)?.[0].length ?? 0;
    offset += matchAt(BLANK, text, offset)?.[0].length ?? 0;
    if (offset >= text.length || text[offset] === "\n") {
      const unclosed = open.at(-1);
      if (!unclosed) tokens.push({ kind: "end", text: "", offset, length: 0 });
      else if (offset >= text.length)
        throw new Unreadable("dropped", `This ${unclosed.text} is never closed.`, unclosed);
      if (offset >= text.length) return tokens;
      lineStart = ++offset;
      continue;
    }
    const token = readToken(text, offset);
    if (offset > lineStart && (tokens.at(-1)?.kind ?? "end") === "end")
      throw new Unreadable("dropped", "A statement cannot be indented here.", token);
    if (token.kind === "sign" && "([".includes(token.text)) open.push(token);
    if (token.kind === "sign" && ")]".includes(token.text)) open.pop();
    if (open.length > MAX_DEPTH) throw cannotTell(token);
    tokens.push(token);
    offset += token.length;
  }
}

class Reader {
  readonly calls: StarlarkCall[] = [];
  readonly #variables = new Map<string, Value>();
  #at = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly functions: readonly string[],
  ) {}

  #peek(ahead = 0): Token {
    return this.tokens[Math.min(this.#at + ahead, this.tokens.length - 1)] as Token;
  }

  #isSign(sign: string, ahead = 0): boolean {
    return this.#peek(ahead).kind === "sign" && this.#peek(ahead).text === sign;
  }

  #take(sign: string): boolean {
    if (this.#isSign(sign)) this.#at++;
    else return false;
    return true;
  }

  #expected(what: string): Unreadable {
    return new Unreadable("dropped", `${what} should be here.`, this.#peek());
  }

  /** The name of `name = value`, if that comes next. */
  #takeTarget(): Token | undefined {
    if (this.#peek().kind !== "name" || !this.#isSign("=", 1)) return undefined;
    this.#at += 2;
    return this.#peek(-2);
  }

  #readItems(closing: string, readItem: () => void): void {
    while (!this.#take(closing)) {
      readItem();
      if (!this.#take(",") && !this.#isSign(closing)) throw this.#expected(`A comma or ${closing}`);
    }
  }

  #readOperand(): Value {
    const token = this.#peek();
    if (this.#take("[")) {
      const items: Value[] = [];
      this.#readItems("]", () => items.push(this.#readValue()));
      return items;
    }
    if (this.#isSign("(") || this.#isSign("+")) throw cannotTell(token);
    if (token.kind !== "string" && token.kind !== "name") throw this.#expected("A value");
    this.#at++;
    const value = token.kind === "string" ? token.text : this.#variables.get(token.text);
    if (value !== undefined) return value;
    if (this.functions.includes(token.text) || BUILT_IN.has(token.text)) throw cannotTell(token);
    throw new Unreadable("dropped", `${token.text} is not defined.`, token);
  }

  #readValue(): Value {
    let value = this.#readOperand();
    for (let sign = this.#peek(); this.#take("+"); sign = this.#peek()) {
      const more = this.#readOperand();
      if (typeof value === "string" && typeof more === "string") value += more;
      else if (typeof value !== "string" && typeof more !== "string") value = [...value, ...more];
      else throw new Unreadable("dropped", "A string and a list cannot be added.", sign);
      // A few lines that each double a list would fill the memory.
      if (value.length > MAX_RULES) throw cannotTell(sign);
    }
    if (this.#isSign("[") || this.#isSign("(")) throw cannotTell(this.#peek());
    return value;
  }

  #readCall(name: Token): void {
    const [positional, named] = [[] as Value[], new Map<string, Value>()];
    this.#at += 2;
    this.#readItems(")", () => {
      const key = this.#takeTarget();
      if (key && named.has(key.text)) throw new Unreadable("dropped", `${key.text} is given twice.`, key);
      if (key) named.set(key.text, this.#readValue());
      else if (named.size > 0) throw this.#expected("An argument's name");
      else positional.push(this.#readValue());
    });
    this.calls.push({ name: name.text, offset: name.offset, length: name.length, positional, named });
  }

  readAll(): void {
    for (; this.#at < this.tokens.length; this.#at++) {
      const first = this.#peek();
      if (first.kind === "end") continue;
      if (first.kind === "name" && this.functions.includes(first.text) && this.#isSign("(", 1))
        this.#readCall(first);
      else if (first.kind === "name" && this.functions.includes(first.text)) throw cannotTell(first);
      else if (this.#takeTarget()) this.#variables.set(first.text, this.#readValue());
      else this.#readValue();
      // A comma would make a tuple.
      if (this.#isSign(",")) throw cannotTell(this.#peek());
      if (this.#peek().kind !== "end" && !this.#isSign(";")) throw this.#expected("The end of the line");
    }
  }
}

/** The calls of these functions, in order. Throws `Unreadable` for bad syntax, and for what is not declarative. */
export function readCalls(text: string, functions: readonly string[]): StarlarkCall[] {
  const reader = new Reader(tokensOf(text), functions);
  reader.readAll();
  return reader.calls;
}
