import type { Word } from "../shell/bash/syntax";

/** One program that a part starts. */
export interface Run {
  /** Without its folder, and in lower case, since some file systems ignore case. */
  readonly program: string;
  readonly name: Word;
  readonly args: readonly Word[];
}

export function programNameOf({ value }: Word): string {
  return value.slice(value.lastIndexOf("/") + 1).toLowerCase();
}

export function runOf([name, ...args]: readonly Word[]): Run | undefined {
  return name && { program: programNameOf(name), name, args };
}

export function joinValues(words: readonly Word[]): string {
  return words.map(({ value }) => value).join(" ");
}
