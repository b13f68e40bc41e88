import * as z from "zod/mini";
import type { Policy } from "../policy/policy";
import { InputError } from "../trace/input-error";
import { claudeEngine } from "./claude/engine";
import { codexEngine } from "./codex/engine";
import type { CallContext, Engine } from "./engine";
import { geminiEngine } from "./gemini/engine";
import { harnessEngine } from "./harness/engine";
import { opencodeEngine } from "./opencode/engine";

/** It opens a first visit, and judges whatever names no engine: a bare settings file, or a line of `batch`. */
export const DEFAULT_ENGINE: Engine = claudeEngine;

/** To add an engine, give it a folder here and a place in this list. */
export const ENGINES: readonly Engine[] = [
  claudeEngine,
  harnessEngine,
  codexEngine,
  geminiEngine,
  opencodeEngine,
];

export const ENGINE_IDS = ENGINES.map(({ id }) => id);

/** Throws an `InputError` for an id that no engine has. */
export function engineNamed(id: string): Engine {
  const engine = ENGINES.find((candidate) => candidate.id === id);
  if (!engine) throw new InputError(`There is no engine "${id}". There are: ${ENGINE_IDS.join(", ")}.`);
  return engine;
}

export function engineOf({ kind }: Pick<Policy, "kind">): Engine {
  return engineNamed(kind);
}

/** What a verdict is credited to: "Claude Code 2.1.358", "harness policy". */
export function describeEngine({ name, noun, release }: Engine): string {
  return release ? `${name} ${release}` : noun;
}

/** A policy of any engine, as it is held in memory and stored in the browser. */
export const policySchema: z.ZodMiniType<Policy> = z.discriminatedUnion("kind", [
  DEFAULT_ENGINE.schema,
  ...ENGINES.filter((engine) => engine !== DEFAULT_ENGINE).map(({ schema }) => schema),
]);

export function inContext<P extends Policy>(policy: P, context: CallContext): P {
  return engineOf(policy).inContext(policy, context) as P;
}
