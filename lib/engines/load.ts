import type { Policy } from "../policy/policy";
import type { Call } from "../trace/call";
import { explainRemedy } from "../trace/explain";
import type { Decide } from "../trace/trace";
import type { Advisor, Compiler, Engine } from "./engine";
import { engineOf } from "./registry";

declare const LOADED: unique symbol;

/** A policy whose engine is at hand. Only this file makes one, so judging before loading does not compile. */
export type LoadedPolicy = Policy & { readonly [LOADED]: true };

const fetched = new Map<Engine, Compiler>();
const deciders = new WeakMap<Policy, Decide>();

/** Fetches the compiler of an engine that keeps it out of the first download, as the harness does its regexes. */
export async function loadEngine(policy: Pick<Policy, "kind">): Promise<void> {
  const engine = engineOf(policy);
  if (typeof engine.compiler === "function" && !fetched.has(engine))
    fetched.set(engine, await engine.compiler());
}

/** Absent when the engine can judge all of these calls already. */
export function loadTools(policy: Policy, calls: readonly Call[]): Promise<unknown> | undefined {
  const engine = engineOf(policy);
  const loading = calls.flatMap(({ tool }) => engine.loadTool?.(tool) ?? []);
  return loading.length > 0 ? Promise.all(loading) : undefined;
}

export async function loadPolicy<P extends Policy>(policy: P): Promise<P & LoadedPolicy> {
  await loadEngine(policy);
  await loadTools(
    policy,
    policy.tests.map(({ call }) => call),
  );
  return policy as P & LoadedPolicy;
}

/** An edit keeps a policy's engine, so its result needs no loading. */
export function asEditOf(original: LoadedPolicy, edited: Policy): LoadedPolicy {
  if (edited.kind !== original.kind) throw new Error("An edit changed the kind of a policy.");
  return edited as LoadedPolicy;
}

function compile(policy: Policy): Decide {
  const engine = engineOf(policy);
  const compiler = typeof engine.compiler === "function" ? fetched.get(engine) : engine.compiler;
  if (!compiler) throw new Error(`A ${engine.noun} was judged before loadEngine had finished.`);
  return compiler.compile(policy);
}

/** Judges calls by a policy of any engine. Throws an `InputError` for a policy that is past a limit or invalid. */
export function deciderFor(policy: LoadedPolicy): Decide {
  const decide = deciders.get(policy) ?? compile(policy);
  deciders.set(policy, decide);
  return decide;
}

const GENERAL_ADVISOR: Advisor = { advise: (_, trace) => ({ remedy: explainRemedy(trace), missed: [] }) };
const advisors = new Map<Engine, Promise<Advisor>>();

/** The same promise each time, so that a component can wait for it. */
export function loadAdvisor(policy: Policy): Promise<Advisor> {
  const engine = engineOf(policy);
  const advisor = advisors.get(engine) ?? engine.loadAdvisor?.() ?? Promise.resolve(GENERAL_ADVISOR);
  advisors.set(engine, advisor);
  return advisor;
}
