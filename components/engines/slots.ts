import type { ComponentType } from "react";
import type { Policy } from "@/lib/policy/policy";
import type { Trace } from "@/lib/trace/trace";

type Slot<P extends Policy, Props = unknown> = ComponentType<{ readonly policy: P } & Props>;
type TraceSlot<P extends Policy> = Slot<P, { readonly trace: Trace }>;

/** What an engine adds to the dashboard. Each slot is optional: an empty one is left out, or has a plain fallback. */
export interface Slots<P extends Policy = Policy> {
  readonly engine: P["kind"];

  /** Heads the playground while the example is open. */
  readonly question?: string;
  /** By default, a list of the engine's modes. */
  readonly ModePicker?: Slot<P>;
  /** The options in a few words each, so that none of them changes a verdict from out of sight. */
  summariseOptions?(policy: P): string[];
  /** More fields under the working directory and the home. */
  readonly PlaceOptions?: Slot<P>;
  /** More groups of options, beside those. */
  readonly Options?: Slot<P>;
  /** What is wrong with the policy's files, under the verdict. */
  readonly Problems?: Slot<P>;
  readonly AboveParts?: TraceSlot<P>;
  readonly BelowLostRules?: TraceSlot<P>;
  /** In the side column, the rules that bear on the call. */
  readonly RelatedRules?: TraceSlot<P>;
  /** In the side column, the policy's files. */
  readonly Files?: Slot<P>;

  /** How the rules combine, in a sentence. */
  readonly rulesSummary?: string;
  readonly RulesActions?: Slot<P>;
  /** By default, the rules are listed and cannot be changed. */
  readonly RulesEditor?: Slot<P>;
  /** Shows a dialog that the engine has asked for through `openDialog`. */
  readonly EngineDialog?: Slot<P, { readonly request: unknown }>;

  /** The agent's own files, in the export dialog. By default, the policy as Claude Code settings. */
  readonly FileExport?: Slot<P>;

  /** What "No findings" rules out. */
  readonly noFindings?: string;
  /** What to look out for before a policy file is committed. */
  readonly policyFileCaution?: string;
}
