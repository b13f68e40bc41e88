import * as z from "zod/mini";
import type { Engine } from "@/lib/engines/engine";
import type { PlacedRule } from "@/lib/policy/edit";
import { DEFAULT_PLACE, type Policy } from "@/lib/policy/policy";
import { NOT_A_SCENARIO } from "@/lib/policy/scenario";
import { POLICY_FIELDS } from "@/lib/policy/schema";
import { validate } from "@/lib/policy/validate";
import { bashCall, subjectOf, type Call } from "@/lib/trace/call";
import type { Outcome, Trace } from "@/lib/trace/trace";

// An engine with only what the interface requires. A command that holds a banned word is denied.

interface ToyPolicy extends Policy {
  readonly kind: "toy";
  readonly banned: readonly string[];
  readonly mode: string;
}

const MODES = ["trusting", "wary"];
const CHECKS = [
  { id: "banned", label: "Banned words" },
  { id: "mood", label: "The toy's mood" },
];
const BANNED = { id: "banned", label: "banned word" };
const MOOD = { id: "mood", label: "mood", sentence: "No word is banned, and the toy is {}." };

function create(name = "Untitled toy policy"): ToyPolicy {
  return { kind: "toy", name, context: DEFAULT_PLACE, banned: [], mode: "trusting", tests: [] };
}

function rules({ banned }: ToyPolicy): PlacedRule[] {
  return banned.map((text, index) => ({
    text,
    list: "deny",
    source: "banned",
    index,
    place: `word ${index + 1}`,
  }));
}

function decide(policy: ToyPolicy, call: Call): Trace {
  const { mode } = policy;
  const words = subjectOf(call).split(" ");
  const matches = rules(policy)
    .filter(({ text }) => words.includes(text))
    .map((rule) => ({ rule, check: "banned" }));
  const outcome: Outcome = matches[0]
    ? { decision: "deny", cause: BANNED, ...matches[0] }
    : { decision: mode === "wary" ? "ask" : "allow", check: "mood", cause: MOOD, detail: mode };
  return { engine: "toy", call, mode, outcome, matches, checks: CHECKS, parts: [], notes: [] };
}

const banned = z.array(z.string());

export const toyEngine: Engine<ToyPolicy> = {
  id: "toy",
  name: "Toy",
  noun: "toy policy",
  modes: MODES,
  schema: z.strictObject({ kind: z.literal("toy"), ...POLICY_FIELDS, banned, mode: z.enum(MODES) }),
  // On demand, so that any way to a verdict that skipped the loading would fail.
  compiler: async () => ({ compile: (policy) => (call) => decide(policy, call) }),
  example: {
    policy: { ...create("Example: a toy"), banned: ["boom", "crash"] },
    calls: [{ label: "Two banned words", call: bashCall("make crash boom") }],
  },
  create,
  fromScenario: (line) => ({ ...create(), ...validate(z.object({ banned }), line, NOT_A_SCENARIO) }),
  rules,
  modeInForce: ({ mode }) => ({ mode }),
  inContext: (policy, { home = policy.context.home, cwd = policy.context.cwd, mode }) => ({
    ...policy,
    context: { home, cwd },
    mode: MODES.find((known) => known === mode) ?? policy.mode,
  }),
};
