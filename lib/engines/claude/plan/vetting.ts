import type { Analyser } from "../../../analysis/analyser";
import { editsOfGrant, type Grant } from "../../../analysis/plan";
import { isSafe, passGate } from "../../../analysis/risks/gate";
import { isOfTheNetwork, programNamed } from "../../../effects/catalogue";
import { classify } from "../../../effects/classify";
import { isRiskyAction } from "../../../effects/effect";
import type { Use } from "../../../effects/program";
import { subcommandLength, valuesIn, type Reading } from "../../../effects/reading";
import type { RunActions } from "../../../effects/run-actions";
import { showingsOf } from "../../../effects/spell";
import { adding } from "../../../policy/edit";
import { settingOf } from "../../../policy/policy";
import { quoteTemplate } from "../../../policy/template";
import { callOf } from "../../../trace/call";
import { remembered } from "../../../trace/remembered";
import { forRulesAlone, type Source } from "../context";
import { newClaudePolicy, type ClaudePolicy } from "../policy";
import { claudeDecider } from "../read-policy";
import type { Candidate } from "./candidate";
import { GUARDED_FILES, optionAsks, plainUseAsks, SECRET_FILE_ASKS } from "./named-asks";
import type { Targets } from "./past";

/** The program that does a command's work, behind any wrapper. */
type Read = RunActions & { readonly reading: Reading };

const isDoubtful = (use: Use): boolean => isRiskyAction(use) || use.effects.includes("unknown");

/** The asks for each option that would make the command risky or unknown. */
function optionAsksFor({ stem }: Candidate, { run, reading: { program, operands } }: Read): string[] {
  const words = valuesIn(operands);
  // The asks end with their entry's subcommand, so that all tasks of one runner share them.
  const byStart = new Map<string, Use[]>();
  for (const use of program.uses.filter(isDoubtful)) {
    const length = subcommandLength(use.words, words);
    // An option before git's subcommand is git's own, and `git log -c` is not `git -c`.
    if (length === undefined || (length === 0 && program.valuedIn)) continue;
    remembered(byStart, stem.slice(0, (operands[length - 1] ?? run.name).end), () => []).push(use);
  }
  return [...byStart].flatMap(([start, uses]) => optionAsks(start, program, words[0], uses));
}

/** A build can show any file through the project's code, and no ask would stop that. */
function mayShowFiles({ effects }: Candidate, { reading: { program } }: Read): boolean {
  return !effects.includes("builds") && showingsOf(program).length > 0;
}

/** With a rule for `cat` beside it, `git fetch "https://host/$(cat notes)"` would send a file away. */
function isOnline({ kind, tool, stem, effects }: Candidate): boolean {
  const program = programNamed(stem.split(" ")[0] ?? "");
  return (
    kind === "command" &&
    tool === "Bash" &&
    (effects.includes("fetches") || isOfTheNetwork(program) || / (ls-remote|view|info)$/.test(stem))
  );
}

/** All of `gh` talks to the network, so one ask serves all its rules. */
function sendingWords({ stem }: Candidate): string {
  const [name = ""] = stem.split(" ");
  return isOfTheNetwork(programNamed(name)) ? name : stem;
}

/** The targets' guarantees and programs, and no rule. */
export function blankFor(targets: Targets): ClaudePolicy {
  const policies = targets.map(({ policy }) => policy);
  const empty = newClaudePolicy();
  return {
    ...empty,
    context: forRulesAlone(policies[0]?.context ?? empty.context),
    guarantees: policies.flatMap(({ guarantees = [] }) => guarantees),
    programs: Object.assign({}, ...policies.map(({ programs }) => programs)),
  };
}

/**
 * Puts each rule through the gate once. That is done with no other rule in force, so that a rule and its asks are
 * safe in whichever file and project they land, and whatever else is ticked.
 */
export class Vetting {
  readonly #analyser: Analyser;
  readonly #blank: ClaudePolicy;
  /** Most plans allow `cat`, and what a rule lets run beside that counts too. */
  readonly #withReader: ClaudePolicy;
  readonly #grants = new Map<string, Grant | false>();

  constructor(analyser: Analyser, blank: ClaudePolicy) {
    this.#analyser = analyser;
    this.#blank = blank;
    this.#withReader = analyser.applyEdits(blank, [adding("user", "allow", "Bash(cat *)")]);
  }

  /** False for a rule that no asks make safe. */
  grantFor(candidate: Candidate): Grant | false {
    return remembered(this.#grants, candidate.rule, () => {
      const source: Source = "project";
      const { rule, kind } = candidate;
      const isOpenEnded = kind === "command" && !candidate.isExact;
      const read = isOpenEnded ? this.#read(candidate) : undefined;
      const own = [
        ...(candidate.asks ?? []),
        ...(read ? [...plainUseAsks(candidate.stem), ...optionAsksFor(candidate, read)] : []),
      ];
      const asks = [
        ...own,
        ...(isOpenEnded ? [GUARDED_FILES] : []),
        ...(isOnline(candidate) ? [`Bash(${quoteTemplate(sendingWords(candidate))} *{$(,\`}*)`] : []),
        ...(kind === "outside" || (read && mayShowFiles(candidate, read)) ? [SECRET_FILE_ASKS] : []),
        // `git` and its like take the same words in PowerShell.
      ].map((ask) => (kind === "command" ? ask.replace(/^Bash/, candidate.tool) : ask));
      const change = { title: rule, edits: editsOfGrant({ rule, asks }, source) };
      const gated = passGate(
        this.#analyser,
        kind === "command" && !this.runsUnasked(candidate) ? this.#withReader : this.#blank,
        change,
        [],
      );
      const found = gated.companions.flatMap((edit) => (edit.kind === "add" ? edit.template : []));
      return (
        isSafe(gated) && {
          rule,
          asks: [...asks, ...found],
          isSafeAlone: found.length + own.length === 0,
          worstCase: gated.worstCase,
        }
      );
    });
  }

  /** Whether Claude Code approves the command by itself on a plain line. */
  runsUnasked({ tool, stem }: Pick<Candidate, "tool" | "stem">): boolean {
    return claudeDecider(this.#blank)(callOf(tool, `${stem} example`)).outcome.decision === "allow";
  }

  #read({ tool, stem }: Candidate): Read | undefined {
    const last = classify(callOf(tool, stem), settingOf(this.#blank)).at(-1)?.runs.at(-1);
    return last?.reading ? { ...last, reading: last.reading } : undefined;
  }
}
