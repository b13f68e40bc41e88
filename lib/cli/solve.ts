import type { Requirement, SatisfyOptions } from "../analysis/fixes/satisfy";
import { explainWorstCase } from "../effects/worst-case";
import { loadAnalysis, type PolicyAnalysis } from "../engines/analysers";
import { compiledFor, isClaudePolicy, type ClaudePolicy, type Source } from "../engines/claude";
import { engineOf, inContext } from "../engines/registry";
import { applyEdits } from "../engines/writers";
import type { Edit } from "../policy/edit";
import type { Guarantee } from "../policy/guarantee";
import type { Policy } from "../policy/policy";
import { describeCall, subjectOf, type Call } from "../trace/call";
import type { Decision } from "../trace/decision";
import { InputError } from "../trace/input-error";
import { plainText } from "../trace/sentence";
import { oneLine } from "./output";

/** One person's prompt is no reason to change the team's file. Claude Code saves "don't ask again" here too. */
export const FILE_FOR_A_PROMPT: Source = "local";

const SIDE_EFFECTS_SHOWN = 5;

export interface Task extends SatisfyOptions {
  readonly requirements: readonly Requirement[];
  readonly guarantees?: readonly Guarantee[];
  /** The mode of the requirements. By default, the policy's. */
  readonly mode?: string;
  /** The one file to change, each tried in turn. "any" stands for all that are not managed. */
  readonly sources: readonly (Source | "any")[];
}

export type Solved =
  | { readonly refusal: string; readonly isTooRisky?: true }
  | {
      readonly refusal?: undefined;
      readonly policy: ClaudePolicy;
      readonly edits: readonly Edit[];
      readonly cautions: readonly string[];
      /** What else is decided differently. */
      readonly sideEffects: readonly string[];
    };

export function fixable(policy: Policy): ClaudePolicy {
  if (!isClaudePolicy(policy))
    throw new InputError(`fix prints a settings file, and a ${engineOf(policy).noun} has none.`);
  const { files, notes } = compiledFor(policy);
  const [note] = files.some(({ status }) => status !== "loaded") ? notes : [];
  if (note) throw new InputError(note.text);
  // An exception needs the hook, which a changed file does not install.
  return { ...policy, exceptions: [] };
}

function describeShifts(shifts: readonly { call: Call; before: Decision; after: Decision }[]): string[] {
  return [
    ...shifts
      .slice(0, SIDE_EFFECTS_SHOWN)
      .map(
        ({ call, before, after }) =>
          `this also goes from ${before} to ${after}: ${oneLine(describeCall(call))}`,
      ),
    ...(shifts.length > SIDE_EFFECTS_SHOWN ? ["so do more calls like these."] : []),
  ];
}

function solveIn(analysis: PolicyAnalysis, given: ClaudePolicy, source: Source | "any", task: Task): Solved {
  const { requirements, guarantees = [], mode } = task;
  const sideEffects: string[] = [];
  const context = source === "any" ? given.context : { ...given.context, onlyFileToChange: source };
  const closed = guarantees.reduce<ClaudePolicy>(
    (policy, guarantee) => {
      const { edits, bystanders } = analysis.closeGuarantee(policy, guarantee);
      sideEffects.push(...describeShifts(bystanders));
      return applyEdits(policy, edits);
    },
    { ...given, context },
  );
  const start = inContext(closed, { mode });
  const solution = analysis.satisfy(start, requirements, task);
  if (solution.refusal) return { ...solution, refusal: plainText(solution.refusal) };

  const policy = { ...solution.policy, context: given.context };
  const results = guarantees.length > 0 ? analysis.audit(policy, guarantees).results : [];
  for (const { guarantee, examples } of results)
    if (examples[0])
      return {
        refusal: `No rules in ${source === "any" ? "your" : `the ${source}`} settings close ${guarantee.id}. This would still get through: ${oneLine(describeCall(examples[0].call))}`,
      };
  const named = new Set(requirements.map(({ call }) => subjectOf(call)));
  const { looser } = analysis.comparePolicies(start, solution.policy);
  return {
    policy,
    edits: solution.applied.flatMap(({ edits }) => edits),
    cautions: solution.applied.flatMap(({ caution, worstCase }) => [
      ...(caution ? [plainText(caution)] : []),
      ...(worstCase?.isRisky ? [`This change is not safe. ${explainWorstCase(worstCase)}`] : []),
    ]),
    sideEffects: [
      ...sideEffects,
      ...describeShifts(looser.filter(({ call }) => !named.has(subjectOf(call)))),
    ],
  };
}

/** The smallest safe change of rules that does the task, or why there is none. */
export async function solve(policy: ClaudePolicy, task: Task): Promise<Solved> {
  const analysis = await loadAnalysis();
  let solved: Solved = { refusal: "There is no file to change." };
  for (const source of task.sources)
    if (solved.refusal !== undefined) solved = solveIn(analysis, policy, source, task);
  return solved;
}
