/** Half-open offsets into the command text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type ExpansionKind =
  | "variable" // $X
  | "parameter" // ${X}, ${X:-y}
  | "substitution" // $(x), `x`
  | "process" // <(x)
  | "arithmetic" // $((1 + 2))
  | "brace" // {a,b}
  | "ansi-c" // $'a\n'
  | "locale" // $"a"
  | "extglob"; // @(a|b)

/** A stretch of a word that the shell rewrites before the command sees it. */
export interface Expansion extends Span {
  readonly kind: ExpansionKind;
  readonly text: string;
  /** The double-quoted string that holds it, quotes included. */
  readonly quotes?: Span;
  /** For a variable or parameter. */
  readonly name?: string;
  /** Every command inside it, at any depth. They are among the script's parts too. */
  readonly parts: readonly Part[];
}

export interface Word extends Span {
  readonly text: string;
  /** Without quotes and escapes. Expansions stay as they were written. */
  readonly value: string;
  readonly expansions: readonly Expansion[];
  /** Holds an unquoted `*`, `?` or `[…]`. */
  readonly hasGlob: boolean;
  /** With a glob: the value, with a backslash before each `*`, `?`, `[` and `\` that was quoted. */
  readonly pattern?: string;
}

export interface Assignment extends Span {
  readonly text: string;
  readonly name: string;
  readonly value: Word;
  /** `X=(a b)` or `X[1]=a`. */
  readonly isArray: boolean;
}

export interface Redirect extends Span {
  /** `>`, `>>`, `<`, `>&`, `&>`, `<<`, `<<<`, … */
  readonly operator: string;
  /** The `2` of `2>`, or the name in `{fd}>`. */
  readonly descriptor?: string;
  /** The file, the descriptor to copy, or the text of a here-string. */
  readonly target?: Word;
  readonly heredoc?: { readonly isQuoted: boolean; readonly isClosed: boolean; readonly body: Word };
}

export type ConstructKind =
  | "pipeline"
  | "background"
  | "negation"
  | "time"
  | "subshell"
  | "group"
  | "if"
  | "for"
  | "arithmetic-for"
  | "select"
  | "while"
  | "case"
  | "function"
  | "coproc"
  | "test" // [[ … ]]
  | "arithmetic" // (( … ))
  | "substitution";

/** Shell syntax that encloses commands, or stands in the place of one. */
export interface Construct extends Span {
  readonly kind: ConstructKind;
  /** A function's name, or a loop's variable. */
  readonly name?: string;
  /** A loop's list, a case's subject and patterns, a test's operands. */
  readonly words: readonly Word[];
  /** As in `{ a; b; } > file`. */
  readonly redirects: readonly Redirect[];
  /** From the outermost inwards. */
  readonly within: readonly Construct[];
}

/** One simple command. With no words it only assigns or redirects. */
export interface Part extends Span {
  readonly text: string;
  readonly assignments: readonly Assignment[];
  readonly words: readonly Word[];
  readonly redirects: readonly Redirect[];
  /** What joins it to the command before: `&&`, `||`, `;`, `&`, `|`, `|&`, a line break, or "". */
  readonly operator: string;
  /** From the outermost inwards. */
  readonly within: readonly Construct[];
}

export interface Script {
  /** Every simple command at any depth, in source order. */
  readonly parts: readonly Part[];
  readonly constructs: readonly Construct[];
  /** The top-level statements, heredoc bodies included. */
  readonly statements: readonly Span[];
  /** With any error, the rest is a best effort. */
  readonly errors: readonly { readonly message: string; readonly at: number }[];
}
