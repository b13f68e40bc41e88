import { forEachChild, parse, type SyntaxNode } from "unbash";
import type * as Ast from "unbash";
import { MAX_NESTING, opensTooDeeply, TOO_DEEP } from "./nesting";
import { escapeGlob } from "./quote";
import type {
  Assignment,
  Construct,
  ConstructKind,
  Expansion,
  ExpansionKind,
  Part,
  Redirect,
  Script,
  Span,
  Word,
} from "./syntax";

const CONSTRUCT_KINDS: Partial<Record<SyntaxNode["type"], ConstructKind>> = {
  Subshell: "subshell",
  BraceGroup: "group",
  If: "if",
  For: "for",
  ArithmeticFor: "arithmetic-for",
  Select: "select",
  While: "while",
  Case: "case",
  Function: "function",
  Coproc: "coproc",
  TestCommand: "test",
  ArithmeticCommand: "arithmetic",
};

const EXPANSION_KINDS: Partial<Record<SyntaxNode["type"], ExpansionKind>> = {
  SimpleExpansion: "variable",
  ParameterExpansion: "parameter",
  CommandExpansion: "substitution",
  ProcessSubstitution: "process",
  ArithmeticExpansion: "arithmetic",
  BraceExpansion: "brace",
  AnsiCQuoted: "ansi-c",
  LocaleString: "locale",
  ExtendedGlob: "extglob",
};

const NONE: readonly never[] = [];

interface Located {
  readonly pos: number;
  readonly end: number;
}

interface OpenConstruct extends Construct {
  readonly words: Word[];
  readonly redirects: Redirect[];
}

function patternOf(part: Ast.WordPart): string {
  if (part.type === "Glob") return part.text;
  if (part.type === "DoubleQuoted") return part.parts.map(patternOf).join("");
  return escapeGlob("value" in part ? part.value : part.text);
}

/** Flattens the parser's lazy tree into plain data. */
class ScriptReader {
  readonly parts: Part[] = [];
  readonly constructs: OpenConstruct[] = [];
  readonly statements: Span[] = [];
  readonly errors: { message: string; at: number }[] = [];
  private within: readonly OpenConstruct[] = NONE;
  private operator = "";
  /** Escaped backticks have offsets of their own, so all that is inside them takes their outer span. */
  private pinned: Span | undefined;
  private lastHeredocEnd = 0;

  constructor(private source: string) {}

  readScript(script: Ast.ParsedScript): void {
    for (const { message, pos } of script.errors ?? NONE)
      this.errors.push({ message, at: this.pinned?.start ?? pos });
    this.readStatements(script.commands);
  }

  private span({ pos, end }: Located): Span {
    // After a final backslash, the parser's end lies past the text.
    return this.pinned ?? { start: pos, end: Math.min(end, this.source.length) };
  }

  private readStatements(statements: readonly Ast.Statement[]): void {
    let previous: Ast.Statement | undefined;
    for (const statement of statements) {
      if (previous) this.operator = previous.background ? "&" : this.separatorAfter(previous, statement);
      if (statement.background) this.inside("background", statement, () => this.read(statement.command));
      else this.read(statement.command);
      if (this.within.length === 0)
        this.statements.push({ start: statement.pos, end: Math.max(statement.end, this.lastHeredocEnd) });
      previous = statement;
    }
  }

  private separatorAfter(previous: Ast.Statement, next: Ast.Statement): string {
    return this.source.slice(previous.command.end, next.pos).includes("\n") ? "\n" : ";";
  }

  private inside(kind: ConstructKind, node: Located, readBody: () => void, name?: string): void {
    const outer = this.within;
    const { start, end } = this.span(node);
    const construct: OpenConstruct = { kind, start, end, name, words: [], redirects: [], within: outer };
    this.constructs.push(construct);
    this.within = [...outer, construct];
    readBody();
    this.within = outer;
  }

  private read(node: SyntaxNode): void {
    switch (node.type) {
      case "Command":
        return this.readCommand(node);
      case "CompoundList":
        return this.readStatements(node.commands);
      case "AndOr":
        return this.readJoined(node);
      case "Pipeline":
        return this.readPipeline(node, 0);
      case "Redirected": {
        const index = this.constructs.length;
        this.read(node.command);
        this.constructs[index]?.redirects.push(
          ...node.redirects.map((redirect) => this.readRedirect(redirect)),
        );
        return;
      }
      case "Word":
        return void this.within.at(-1)?.words.push(this.readWord(node));
      case "ArithmeticCommandExpansion":
      case "CommandExpansion":
      case "ProcessSubstitution":
        return this.readSubstitution(node);
      default:
        return this.readCompound(node);
    }
  }

  private readCompound(node: SyntaxNode): void {
    const kind = CONSTRUCT_KINDS[node.type];
    const name = kind && "name" in node && typeof node.name === "object" ? node.name : undefined;
    const readChildren = (): void =>
      forEachChild(node, (child) => {
        if (child !== name) this.read(child);
      });
    if (kind) this.inside(kind, node, readChildren, name?.value);
    else readChildren();
  }

  private readJoined({ commands, operators }: Ast.AndOr | Ast.Pipeline): void {
    commands.forEach((command, index) => {
      this.operator = operators[index - 1] ?? this.operator;
      this.read(command);
    });
  }

  private readPipeline(pipeline: Ast.Pipeline, prefixIndex: number): void {
    const prefix = pipeline.prefixes[prefixIndex];
    if (prefix) {
      const kind = prefix.type === "Time" ? "time" : "negation";
      this.inside(kind, { pos: prefix.pos, end: pipeline.end }, () =>
        this.readPipeline(pipeline, prefixIndex + 1),
      );
    } else if (pipeline.commands.length > 1)
      this.inside("pipeline", pipeline, () => this.readJoined(pipeline));
    else this.readJoined(pipeline);
  }

  private readCommand(command: Ast.Command): void {
    const assignments: Assignment[] = [];
    const words: Word[] = [];
    const redirects: Redirect[] = [];
    const { start, end } = this.span(command);
    const text = this.source.slice(command.pos, command.end);
    // Listed before its words are read, so that it comes before the commands inside them.
    this.parts.push({
      start,
      end,
      text,
      assignments,
      words,
      redirects,
      operator: this.operator,
      within: this.within,
    });
    this.operator = "";
    for (const item of command.prefix) {
      if (item.type === "Assignment") assignments.push(this.readAssignment(item));
      else redirects.push(this.readRedirect(item));
    }
    if (command.name) words.push(this.readWord(command.name));
    for (const item of command.suffix) {
      if (item.type === "Word") words.push(this.readWord(item));
      else if (item.type === "Assignment") words.push(this.readDeclaration(item));
      else redirects.push(this.readRedirect(item));
    }
  }

  private readAssignment(node: Ast.Assignment): Assignment {
    const { value, index } = node;
    const isArray = value.type === "ArrayValue" || index !== undefined;
    const { start, end } = this.span(node);
    return { start, end, text: node.text, name: node.name, isArray, value: this.readValue(node) };
  }

  private readValue({ value, index }: Ast.Assignment): Word {
    if (value.type === "Word" && !index) return this.readWord(value);
    const elements = [...(index ? [index] : []), ...(value.type === "Word" ? [value] : value.elements)];
    const expansions = elements.flatMap((element) => this.readWord(element).expansions);
    const text = this.source.slice(value.pos, value.end);
    return { ...this.span(value), text, value: text, expansions, hasGlob: false };
  }

  /** The `A=1` of `export A=1` is an argument like any other. */
  private readDeclaration(node: Ast.Assignment): Word {
    const value = this.readValue(node);
    const target = node.text.slice(0, node.value.pos - node.pos);
    return { ...value, ...this.span(node), text: node.text, value: target + value.value };
  }

  private readRedirect(node: Ast.Redirection): Redirect {
    const descriptor =
      node.descriptor && ("name" in node.descriptor ? node.descriptor.name : String(node.descriptor.value));
    const { start, end } = this.span(node);
    const { operator } = node;
    if (node.type !== "HereDoc")
      return { start, end, operator, descriptor, target: node.target && this.readWord(node.target) };
    if (!this.pinned) this.lastHeredocEnd = Math.max(this.lastHeredocEnd, (node.closing ?? node.body).end);
    const body = this.readText(node.body, node.body.text);
    const heredoc = { isQuoted: node.delimiter?.quoted === true, isClosed: node.closing !== undefined, body };
    return { start, end, operator, descriptor, heredoc };
  }

  private readWord(word: Ast.Word): Word {
    return this.readText(word, word.value);
  }

  private readText(node: Ast.Word | Ast.HereDocBody, value: string): Word {
    const { start, end } = this.span(node);
    const { text, parts } = node;
    if (!parts) return { start, end, text, value, expansions: NONE, hasGlob: false };
    const expansions: Expansion[] = [];
    for (const part of parts) this.collectExpansions(part, expansions);
    const hasGlob = parts.some((part) => part.type === "Glob");
    const word = { start, end, text, value, expansions, hasGlob };
    return hasGlob ? { ...word, pattern: parts.map(patternOf).join("") } : word;
  }

  private collectExpansions(part: Ast.WordPart, found: Expansion[], quotes?: Span): void {
    const kind = EXPANSION_KINDS[part.type];
    if (!kind) {
      const inner = part.type === "DoubleQuoted" ? this.span(part) : quotes;
      for (const child of ("parts" in part && part.parts) || NONE)
        this.collectExpansions(child, found, inner);
      return;
    }
    const first = this.parts.length;
    this.findSubstitutions(part);
    const name =
      part.type === "SimpleExpansion" ? part.text.slice(1) : "parameter" in part ? part.parameter : undefined;
    const { start, end } = this.span(part);
    found.push({ kind, start, end, text: part.text, quotes, name, parts: this.parts.slice(first) });
  }

  private findSubstitutions(node: SyntaxNode): void {
    if ("script" in node) this.readSubstitution(node);
    else forEachChild(node, (child) => this.findSubstitutions(child));
  }

  private readSubstitution(node: Located & { readonly script: Ast.ParsedScript | undefined }): void {
    const script = this.within.length < MAX_NESTING ? node.script : undefined;
    if (!script)
      return void this.errors.push({
        message: "substitutions are nested too deeply",
        at: this.span(node).start,
      });
    const { source, pinned, operator } = this;
    this.inside("substitution", node, () => {
      this.operator = "";
      if (script.source !== undefined) [this.source, this.pinned] = [script.source, this.span(node)];
      this.readScript(script);
    });
    [this.source, this.pinned, this.operator] = [source, pinned, operator];
  }
}

/** Parses Bash. Never throws: broken or half-typed text gives `errors` and as many parts as could be read. */
export function parseShell(text: string): Script {
  if (opensTooDeeply(text)) return { parts: [], constructs: [], statements: [], errors: [TOO_DEEP] };
  const reader = new ScriptReader(text);
  try {
    reader.readScript(parse(text));
  } catch (error) {
    // Thousands of nested constructs overflow the stack.
    if (!(error instanceof RangeError)) throw error;
    reader.errors.push(TOO_DEEP);
  }
  const { parts, constructs, statements, errors } = reader;
  return { parts, constructs, statements, errors };
}
