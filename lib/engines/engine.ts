import type * as z from "zod/mini";
import type { Analysis } from "../analysis/analyser";
import type { Edit, PlacedRule } from "../policy/edit";
import type { Policy } from "../policy/policy";
import type { Place } from "../shell/paths";
import type { Advice } from "../trace/advice";
import type { Call } from "../trace/call";
import { count } from "../trace/sentence";
import type { Decide, Note, Trace } from "../trace/trace";

/**
 * All that the rest of whyask knows of an agent's permission system. What is optional has a plain
 * fallback, or is reported as missing. The dashboard's side is in components/engines/slots.ts.
 */
export interface Engine<P extends Policy = Policy> {
  /** The `kind` of its policies, the `engine` of its traces, and the name of its folder. */
  readonly id: P["kind"];
  /** "Claude Code". */
  readonly name: string;
  /** One of its policies, in the middle of a sentence: "harness policy". */
  readonly noun: string;
  /** The release whose recorded decisions it is held to. Absent when it models no other program. */
  readonly release?: string;
  readonly modes: readonly string[];
  /** A whole policy, as it is held in memory and stored in the browser. */
  readonly schema: z.ZodMiniType<P> & z.core.$ZodTypeDiscriminable;
  /** A function, for a compiler that is fetched only when a policy needs it. Reach it through `loadPolicy`. */
  readonly compiler: Compiler<P> | (() => Promise<Compiler<P>>);
  readonly example: ExamplePolicy<P>;
  /** The example's policy in full, where `example` leaves its rules out of the first download. */
  loadExample?(): Promise<P>;
  /** It judges only Bash commands, and throws an `InputError` for a call of any other tool. */
  readonly isShellOnly?: boolean;

  /** A policy with nothing of the user's in it. What a policy file leaves out comes from here. */
  create(name?: string): P;
  /** The policy of one line of `whyask batch`. Throws an `InputError` for a bad line. */
  fromScenario(line: unknown): P;
  /** Every rule as it is written, in force or not. */
  rules(policy: P): PlacedRule[];
  /** `origin` says what chose the mode, where that is not plain. */
  modeInForce(policy: P): { readonly mode: string; readonly origin?: string };
  /** The policy, set to judge there. A mode that the engine does not have is ignored. */
  inContext(policy: P, context: CallContext): P;
  /** What holds for every verdict, such as a file that the agent drops. */
  notes?(policy: P): readonly Note[];

  /** The engine's own fields as a policy file has them, where that differs from how they are held. */
  toFileFields?(policy: P): object;
  /** The way back. Throws an `InputError` that names `subject`. */
  fromFileFields?(fields: Readonly<Record<string, unknown>>, subject: string): object;
  /** A policy for one of the agent's own files. Absent when the file is not one. */
  fromAgentFile?(text: string, fileName: string): P | undefined;
  /** The engine's own fields as text, for a difference line by line. By default, their JSON. */
  sections?(policy: P): [label: string, text: string][];

  /** The agent wrote the transcripts that Replay reads, so the modes and decisions in them are its own. */
  readonly writesTranscripts?: boolean;
  /** Its analysis makes plans from a history. */
  readonly hasPlanner?: boolean;
  /** Fetches what judges calls of a tool, if the site keeps that out of the first download and lacks it yet. */
  loadTool?(tool: string): Promise<void> | undefined;
  /** By default, a trace says only what kind of rule answers its cause. */
  loadAdvisor?(): Promise<Advisor<P>>;
  loadAnalysis?(): Promise<Analysis<P>>;
}

/** How an engine's policies are changed and sent out. No verdict needs this, so it stays out of the first download. */
export interface Writer<P extends Policy = Policy> {
  /** Its engine's. */
  readonly id: P["kind"];
  /** The indexes of removed rules are those in `policy`. Fixes and suggestions need this. */
  applyEdits?(policy: P, edits: readonly Edit[]): P;
  /** By default a link holds the whole policy. */
  readonly link?: LinkFormat<P>;
  readonly settingsExport?: SettingsExport<P>;
}

export interface Compiler<P extends Policy = Policy> {
  /** Throws an `InputError` for a policy that is past a limit or invalid. */
  compile(policy: P): Decide;
}

export interface Advisor<P extends Policy = Policy> {
  advise(policy: P, trace: Trace): Advice;
}

/** Where and how a call is made. What is absent stays as the policy has it. */
export interface CallContext extends Partial<Place> {
  /** Where a `cd` has taken the shell. `cwd` stays the folder in which the session began. */
  readonly movedTo?: string;
  readonly mode?: string;
  readonly session?: "terminal" | "headless";
}

export interface ExampleCall {
  /** What the call shows, in a few words. */
  readonly label: string;
  readonly call: Call;
}

export interface ExamplePolicy<P extends Policy> {
  readonly policy: P;
  /** Calls worth trying against it. The playground opens on the first. */
  readonly calls: readonly [ExampleCall, ...ExampleCall[]];
}

/** Something that goes into a link, for the sender to look over. */
export interface LinkPiece {
  /** "3 rules in the local settings". */
  readonly summary: string;
  /** "a rule in the local settings". */
  readonly where: string;
  /** These are searched for credentials. */
  readonly texts: readonly string[];
}

export function countedPiece(texts: readonly string[], noun: string, place = ""): LinkPiece[] {
  return texts.length === 0
    ? []
    : [{ summary: count(texts.length, noun) + place, where: `a ${noun}${place}`, texts }];
}

export interface LinkFormat<P extends Policy> {
  pieces(policy: P): LinkPiece[];
  /** The policy with only what decisions need. */
  strip?(policy: P): P;
  /** The keys that `strip` takes out. */
  keysLeftOut?(policy: P): string[];
}

export interface HookInstall {
  /** The path of the `whyask` program, its name when it is on the PATH, or a command such as `npx whyask`. */
  readonly program: string;
  /** A relative path starts at the project's folder: in user settings at the home, and in managed settings beside them. */
  readonly policyFile: string;
  /** The guardian answers instead of a person. */
  readonly unattended?: boolean;
}

export const DEFAULT_INSTALL: HookInstall = { program: "whyask", policyFile: ".claude/whyask.json" };

/** PreToolUse gates every call with a harness policy. PermissionRequest answers for a policy's exceptions. */
export type HookEvent = "PreToolUse" | "PermissionRequest";

export interface ExportedSettings {
  /** Strict JSON that Claude Code loads. */
  readonly text: string;
  /** Where the file belongs. */
  readonly path: string;
  readonly fileName: string;
  /** Set when the text installs `whyask hook`, which needs the policy file in place too. */
  readonly hook?: HookEvent;
  /** How the text differs from the policy's own, and why. */
  readonly notes: readonly string[];
}

/** How a policy is installed as Claude Code settings: as its own rules, or as a hook. */
export interface SettingsExport<P extends Policy> {
  /** The settings sources that it has something for. */
  sources(policy: P): readonly string[];
  installsHook(policy: P, source: string): boolean;
  file(policy: P, source: string, install: HookInstall): ExportedSettings;
}
