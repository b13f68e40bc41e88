import type { Span } from "../bash/syntax";

export interface Word extends Span {
  readonly text: string;
  /** Without quotes and escapes. What is computed stays as it was written. */
  readonly value: string;
  /** A "list" is `a,b`. A word is "computed" when some of it is known only as it runs. */
  readonly kind: "constant" | "parameter" | "list" | "computed";
  /** The members of a list, or the one value in `-Name:value`. */
  readonly items: readonly Word[];
}

export interface Redirect extends Span {
  /** Absent in `2>&1`, and for `$null`, which writes no file. */
  readonly target?: Word;
}

/** One command, which begins at its `&` or `.` if it has one. */
export interface Part extends Span {
  readonly text: string;
  readonly name: Word;
  readonly args: readonly Word[];
  readonly redirects: readonly Redirect[];
  /** What joins it to what stands before: `|`, `&&`, `||`, `;`, `&`, a line break, or "". */
  readonly operator: string;
  /** How many brackets and blocks enclose it. */
  readonly depth: number;
  /** What is piped into it: a command, or an expression. */
  readonly input?: Part | Construct;
}

export type ConstructKind =
  | "expression" // $a.Count, 'text'
  | "assignment"
  | "keyword" // if, foreach, exit, …
  | "directive" // #Requires, using module
  | "chain" // &&, ||
  | "background"
  | "subexpression" // (a), $(a), @(a)
  | "block" // { a }
  | "hashtable"
  | "splat" // @a
  | "interpolation" // "a $b"
  | "verbatim"; // --%

/** Syntax other than a command with its words. */
export interface Construct extends Span {
  readonly kind: ConstructKind;
  readonly text: string;
}

export interface Script {
  /** Every command at any depth, in source order. */
  readonly parts: readonly Part[];
  readonly constructs: readonly Construct[];
  /** Those of commands and of expressions alike. */
  readonly redirects: readonly Redirect[];
  /** With any error, the rest is a best effort. */
  readonly errors: readonly { readonly message: string; readonly at: number }[];
}
