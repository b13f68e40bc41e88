import type { PlacedRule } from "../../policy/edit";
import { located, NOT_UTF8, placesIn, type TextPlace } from "../../policy/json-tree";
import { commandLanguageOf, subjectOf } from "../../trace/call";
import { InputError } from "../../trace/input-error";
import { checkCommandSize, checkFileSize, checkRuleCount } from "../../trace/limits";
import { remembered } from "../../trace/remembered";
import type { Decide, Note } from "../../trace/trace";
import type { Compiler } from "../engine";
import { Unreadable, type AgentModel, type FileProblem, type FileRule, type Reading } from "./model";
import type { About, RuleFilePolicy } from "./policy";

export interface PlacedProblem extends FileProblem, TextPlace {
  readonly source: string;
}

interface PolicyReading {
  readonly rules: readonly FileRule[];
  readonly problems: readonly PlacedProblem[];
}

/** What every rule-file engine does with its model: reads the files once, and makes traces. */
export class LoadedAgent implements Compiler<RuleFilePolicy> {
  readonly #readings = new WeakMap<RuleFilePolicy["files"], PolicyReading>();

  constructor(
    readonly about: About,
    readonly model: AgentModel,
  ) {}

  readFile(text: string, source: string): Reading {
    try {
      if (text.includes("\0")) throw new Unreadable("unknown", NOT_UTF8, { offset: 0, length: 1 });
      return this.model.read(text, source);
    } catch (error) {
      if (error instanceof Unreadable) return { rules: [], problems: [error.problem] };
      throw error;
    }
  }

  read({ files }: RuleFilePolicy): PolicyReading {
    return remembered(this.#readings, files, () => {
      const readings = Object.entries(files).map(([source, text = ""]) => {
        const { rules, problems } = this.readFile(text, source);
        const placeOf = placesIn(text);
        return { rules, problems: problems.map((problem) => ({ ...problem, ...placeOf(problem), source })) };
      });
      return {
        rules: readings.flatMap(({ rules }) => rules),
        problems: readings.flatMap(({ problems }) => problems),
      };
    });
  }

  rules(policy: RuleFilePolicy): PlacedRule[] {
    return this.read(policy).rules.map(({ ref }) => ref);
  }

  /** What a problem comes to, without its place. */
  headline({ kind, source }: PlacedProblem): string {
    const { name, paths } = this.about;
    const file = Object.keys(paths).length > 1 ? `the ${source} file` : "this file";
    return {
      dropped: `${name} drops ${file} whole, so none of its rules apply.`,
      refused: `${name} refuses ${file}, and does not start.`,
      unknown: `whyask cannot tell what ${name} makes of ${file}.`,
      ignored: `${name} does not read ${file} as it is meant.`,
    }[kind];
  }

  describe(problem: PlacedProblem): string {
    return `${this.headline(problem)} ${located(problem, problem.message)}`;
  }

  notes(policy: RuleFilePolicy): Note[] {
    // In a note, backticks would mark code.
    return this.read(policy).problems.map((problem) => ({
      kind: "settings",
      text: this.describe(problem).replaceAll("`", "'"),
    }));
  }

  /** The problem that leaves no verdict to give. */
  obstacle(policy: RuleFilePolicy): PlacedProblem | undefined {
    return this.read(policy).problems.find(({ kind }) => kind === "refused" || kind === "unknown");
  }

  /** The problem for which a whole file is not in force, or cannot be judged. */
  fault(policy: RuleFilePolicy): PlacedProblem | undefined {
    return this.read(policy).problems.find(({ kind }) => kind !== "ignored");
  }

  compile(policy: RuleFilePolicy): Decide {
    const { about, model } = this;
    for (const text of Object.values(policy.files)) checkFileSize(text ?? "");
    const obstacle = this.obstacle(policy);
    if (obstacle) throw new InputError(this.describe(obstacle));
    const { rules, problems } = this.read(policy);
    checkRuleCount(rules.length);
    const caveat = problems.flatMap((one) => (one.kind === "dropped" ? this.headline(one) : [])).join(" ");
    const judge = model.judge(rules, policy);
    const always: Note[] = [
      ...this.notes(policy),
      { kind: "unseen", text: `Only ${about.name}'s shell commands are modelled. ${model.unseen}` },
    ];
    return (call) => {
      if (commandLanguageOf(call.tool) !== "bash")
        throw new InputError(`Only ${about.name}'s shell commands are modelled, and not its other tools.`);
      const command = subjectOf(call);
      checkCommandSize(command);
      const { outcome, matches, parts, notes = [] } = judge(command);
      const deciding = parts.findIndex((part) => part.outcome === outcome);
      return {
        engine: about.id,
        call,
        mode: policy.mode,
        checks: model.checks,
        outcome,
        matches,
        parts,
        ...(deciding >= 0 && { decidingPart: deciding }),
        notes: [...notes, ...always],
        ...(caveat !== "" && { caveat }),
      };
    };
  }
}
