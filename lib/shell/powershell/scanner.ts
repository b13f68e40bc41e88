import type { Construct, ConstructKind, Part, Redirect, Script } from "./syntax";

const BLANKS = /(?:[^\S\r\n]|`\r?\n|<#[^]*?#>)+/y;
const COMMENT = /#[^\r\n]*/y;
const REQUIRES = /^#requires\s/i;
const LINE_BREAK = /[\r\n]+/y;

/** A place in the text, and all that has been found before it. */
export class Scanner implements Script {
  readonly parts: Part[] = [];
  readonly constructs: Construct[] = [];
  readonly redirects: Redirect[] = [];
  readonly errors: { message: string; at: number }[] = [];
  at = 0;
  depth = 0;

  constructor(readonly text: string) {}

  /** The next character, or "" at the end. */
  get next(): string {
    return this.text.charAt(this.at);
  }

  /** The pattern must be a sticky one. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  take(pattern: RegExp): string | undefined {
    const taken = this.peek(pattern);
    this.at += taken?.length ?? 0;
    return taken;
  }

  /** Skips blanks and comments, up to the end of the line. */
  skipBlanks(): void {
    this.take(BLANKS);
    if (this.text.startsWith("<#", this.at)) this.giveUp("a comment is never closed");
    const start = this.at;
    if (REQUIRES.test(this.take(COMMENT) ?? "")) this.found("directive", start);
  }

  skipLines(): void {
    do this.skipBlanks();
    while (this.take(LINE_BREAK));
  }

  found(kind: ConstructKind, start: number, end = this.at): Construct {
    const construct = { kind, start, end, text: this.text.slice(start, end) };
    this.constructs.push(construct);
    return construct;
  }

  fail(message: string): void {
    this.errors.push({ message, at: this.at });
  }

  giveUp(message: string): void {
    this.fail(message);
    this.at = this.text.length;
  }
}
