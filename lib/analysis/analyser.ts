import type { WorstCase } from "../effects/worst-case";
import type { Edit, PlacedRule } from "../policy/edit";
import type { Policy, PolicyTest } from "../policy/policy";
import type { Call } from "../trace/call";
import type { Sentence } from "../trace/sentence";
import type { Decide, Trace } from "../trace/trace";
import type { Side } from "./compare/search";
import type { Finding } from "./findings/finding";
import type { Goal, Proposal } from "./fixes/proposal";
import type { Judge } from "./guarantees/verdict";
import type { PlannerFor, Target } from "./plan";
import type { Guard } from "./risks/guards";
import type { Reach } from "./risks/through";
import type { Budget } from "./patterns/budget";
import type { PortablePolicy, TranslationTarget } from "./translation/translator";

/** Where two policies of one engine differ, seen from each of them. */
export interface PolicyDifferences {
  readonly old: Side;
  readonly now: Side;
  /** If one of these runs out during the search, nothing is proved. */
  readonly budgets?: readonly Budget[];
  /** Calls to try under both policies, whatever differs. */
  readonly extraCalls?: readonly Call[];
  /** The mode that the new policy is judged in, for an engine whose proofs hold only there. */
  readonly mode?: string;
  /** What a proof covers, once it is made in each of these modes. */
  scope(modes: readonly string[]): Sentence;
}

export interface RuleWorstCase {
  readonly rule: PlacedRule;
  readonly worstCase: WorstCase;
}

/** What an engine can work out about its own policies. Whatever it lacks is reported as not done. */
export interface Analysis<P extends Policy = Policy> {
  findings?(policy: P): Finding[];
  differences?(before: P, after: P): PolicyDifferences;
  /** Changes that may give the call the wanted decision, the narrowest first. Each is tried before it is offered. */
  proposals?(policy: P, call: Call, goal: Goal): Proposal[];
  /** Why the user may not make the change that the goal needs, such as a rule that an administrator owns. */
  whyLocked?(policy: P, trace: Trace, goal: Goal): Sentence | undefined;
  /** What its allow rules and exceptions match. Given `before`, only as far as something may be looser than there. */
  reach?(policy: P, before?: P): Reach;
  /** A faster way to the verdicts of the policy's decider, for the thousands of calls of an audit. */
  judgeFor?(policy: P): Judge;
  /** The worst that runs through each allow rule. */
  worstCases?(policy: P): RuleWorstCase[];
  /** Adds these as ask or deny rules. They go to `source`, or else where new rules usually go, if anywhere. */
  guardEdits?(policy: P, guards: readonly Guard[], list: "ask" | "deny", source?: string): Edit[];
  /** The policy without the restrictions that hold only for now, on which no assurance may rest. */
  onAnyDay?(policy: P): P;
  /** Works out changes to these settings from their histories. */
  planner?(analyser: Analyser, targets: readonly Target<P>[]): PlannerFor;
  /** Its rules for shell commands, for another agent to take over. */
  portable?(policy: P): PortablePolicy;
  /** How another engine's policy is written for this agent. */
  readonly target?: TranslationTarget;
  /** Calls that are worth trying in any comparison. */
  readonly sampleTests?: readonly PolicyTest[];
}

/** An engine's analysis, with what is needed to try its ideas out. */
export interface Analyser extends Analysis {
  /** "harness policy". */
  readonly noun: string;
  /** Its deciders take only Bash calls. */
  readonly isShellOnly?: boolean;
  deciderFor(policy: Policy): Decide;
  /** The policy, set to judge in the mode where its rules alone decide. */
  inDefaultMode(policy: Policy): Policy;
  applyEdits<P extends Policy>(policy: P, edits: readonly Edit[]): P;
}
