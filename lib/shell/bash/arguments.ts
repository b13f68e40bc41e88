import type { Word } from "./syntax";

export interface Option {
  /** `-r` or `--force`. A cluster such as `-rf` gives one option for each letter. */
  readonly name: string;
  readonly value?: Word;
}

export interface Arguments {
  readonly options: readonly Option[];
  readonly operands: readonly Word[];
  /** A `--` ended the options. */
  readonly hasDashes?: boolean;
}

export interface Syntax {
  /** The options that take a value, with spaces between them. */
  readonly valued?: string;
  /** Short options whose value is optional, and so must be attached: `-i.bak`. */
  readonly attached?: string;
  /** An option with one dash is a whole word, and no cluster of letters: `-name`. */
  readonly hasLongOptionsOnly?: boolean;
  /** Options end at the first operand, as they do for a program that starts another. */
  readonly stopsAtOperand?: boolean;
}

function tail(word: Word, from: number): Word {
  return { ...word, value: word.value.slice(from), pattern: undefined };
}

/** Some lists are long, so they are searched and not split. */
function isListed(name: string, list = ""): boolean {
  return !name.includes(" ") && ` ${list} `.includes(` ${name} `);
}

/** Reads arguments as `getopt` does. */
export function readArguments(words: readonly Word[], syntax: Syntax = {}): Arguments {
  const isValued = (name: string): boolean => isListed(name, syntax.valued);
  const options: Option[] = [];
  const operands: Word[] = [];
  const rest = words.values();
  for (const word of rest) {
    const { value } = word;
    if (value === "--") return { options, operands: [...operands, ...rest], hasDashes: true };
    if (!/^-./s.test(value)) {
      operands.push(word);
      if (syntax.stopsAtOperand) break;
    } else if (value.startsWith("--") || syntax.hasLongOptionsOnly) {
      const [name = ""] = value.split("=", 1);
      if (name !== value) options.push({ name, value: tail(word, name.length + 1) });
      else {
        const takesNext = isValued(name) || (syntax.hasLongOptionsOnly && isValued(name.slice(1)));
        options.push({ name, value: takesNext ? rest.next().value : undefined });
      }
    } else
      for (let end = 2; end <= value.length; end++) {
        const name = `-${value[end - 1]}`;
        if (!isValued(name) && name !== syntax.attached) options.push({ name });
        else {
          const isAttached = end < value.length || name === syntax.attached;
          options.push({ name, value: isAttached ? tail(word, end) : rest.next().value });
          break;
        }
      }
  }
  return { options, operands: [...operands, ...rest] };
}

/** Whether the option is one of `names`, which have spaces between them. A long option may be abbreviated. */
export function isOption({ name }: Option, names: string): boolean {
  return names.split(" ").some((full) => (name.length > 2 ? full.startsWith(name) : full === name));
}

export function findOption({ options }: Arguments, names: string): Option | undefined {
  return options.find((option) => isOption(option, names));
}
