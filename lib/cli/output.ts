import { once } from "node:events";
import { styleText } from "node:util";
import { engineOf } from "../engines/registry";
import type { Policy } from "../policy/policy";
import type { Decision } from "../trace/decision";
import type { Sentence } from "../trace/sentence";
import { visible, visibleJson } from "../trace/visible";

type Style = Parameters<typeof styleText>[0];

const DECISION_STYLES = { allow: "green", ask: "yellow", deny: "red", classifier: "magenta" } as const;

/** Writes exactly this text, and waits while the reader is behind. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Writes a line. Pass the user's text through `visible` or `oneLine` first. */
export function print(line: string): Promise<void> {
  return write(`${line}\n`);
}

export function printJson(value: unknown): Promise<void> {
  return print(visibleJson(value));
}

export function printError(message: string): void {
  process.stderr.write(`whyask: ${visible(message)}\n`);
}

export function printWarning(message: string): void {
  printError(`warning: ${message}`);
}

/** Colours text for standard output, when that is a terminal which wants colour. */
export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** The decision's word in its colour, padded to `width`. */
export function paintDecision(decision: Decision, width = 0): string {
  return paint(DECISION_STYLES[decision], decision.padEnd(width));
}

/** The user's text for one row of a list: it can neither start a line of its own nor steer the terminal. */
export function oneLine(text: string): string {
  return visible(text).replaceAll("\n", "⏎");
}

export function paintSentence(words: Sentence): string {
  return words
    .map((piece) =>
      typeof piece === "string" ? oneLine(piece) : paint("bold", `\`${oneLine(piece.code)}\``),
    )
    .join("");
}

/** Warns of each file that the agent would ignore in whole or in part. */
export function warnOfSettings(policy: Policy, prefix = ""): void {
  for (const { kind, text } of engineOf(policy).notes?.(policy) ?? [])
    if (kind === "settings") printWarning(prefix + text);
}
