// What a prompt would have needed, as rules that are harmless on their face. The gate looks deeper, and later.
import type { PastCall } from "../../../analysis/plan";
import { effectsOf } from "../../../effects/classify";
import { isRisky, type Effect } from "../../../effects/effect";
import type { Setting } from "../../../effects/run-actions";
import { callOf, commandLanguageOf, subjectOf, type Call } from "../../../trace/call";
import { objectionsOf } from "../../../trace/objections";
import { once, remembered } from "../../../trace/remembered";
import { rootOutcome, type PartTrace, type Trace } from "../../../trace/trace";
import { domainRule, spellRule } from "../builder/spell";
import { exactCommandRule, prefixRule } from "../suggest/rules";
import { EDITING_TOOLS, READING_TOOLS } from "../tools";
import { folderWish } from "./folders";
import { partsOfCall, settingOfCall, type Judged, type Targets } from "./past";
import type { Candidate, Wish } from "./candidate";

const MOST_WORDS = 7;
const LONGEST_EXACT = 120;
const PLAIN_WORD = /^[\w@%+=:,./~-]+$/;
/** What a wildcard could be given. The second is the name of a task that we would not vouch for. */
const OPERANDS = ["example", "deploy"];
const PERSONAL_PATH = /(^|[ =])(\/|~|\.\.\/|[A-Za-z]:[\\/])/;

export function isHarmless(effects: readonly Effect[]): boolean {
  return !effects.some((effect) => effect === "unknown" || isRisky(effect));
}

export function isHarmlessCall(targets: Targets, past: PastCall): boolean {
  return partsOfCall(targets, past).every(({ actions }) =>
    actions.every(({ effects }) => isHarmless(effects)),
  );
}

function commandCandidate(tool: string, stem: string, rule: string, setting: Setting): Candidate {
  const isExact = rule !== prefixRule(tool, stem);
  const effects = once(() => effectsOf(callOf(tool, isExact ? stem : `${stem} example`), setting));
  return {
    rule,
    kind: "command",
    tool,
    stem,
    // Most exact commands come only once, and are dropped before anyone asks.
    get effects(): Effect[] {
      return effects();
    },
    isExact,
    isPersonal: PERSONAL_PATH.test(stem),
  };
}

/** Finds the rules for a command. It remembers which beginnings of commands are harmless however they go on. */
export class CommandWishes {
  readonly #openEnded = new Map<string, Candidate | false>();

  for(tool: string, seenAs: string, setting: Setting, mayBeExact = true): Wish {
    const words = seenAs.split(" ", MOST_WORDS);
    const firstOdd = words.findIndex((word) => !PLAIN_WORD.test(word));
    const stems = words
      .slice(0, firstOdd < 0 ? undefined : firstOdd)
      .map((_, at) => words.slice(0, at + 1).join(" "));
    const wide: Candidate[] = [];
    for (const stem of stems) {
      // Past the shortest, only an option narrows a rule to some purpose, as the -b of `git checkout -b` does.
      if (wide.length > 0 && (wide.length > 1 || !/ -[\w-]+$/.test(stem))) break;
      const candidate = this.#ifOpenEnded(tool, stem, setting);
      if (candidate) wide.push(candidate);
    }
    const isExact =
      mayBeExact &&
      seenAs.length <= LONGEST_EXACT &&
      seenAs.split(" ").every((word) => PLAIN_WORD.test(word));
    const exact = isExact && exactCommandRule(tool, seenAs);
    return exact ? [...wide, commandCandidate(tool, seenAs, exact, setting)] : wide;
  }

  #ifOpenEnded(tool: string, stem: string, setting: Setting): Candidate | false {
    return remembered(this.#openEnded, `${tool} ${stem}`, () => {
      const isOpenEnded =
        !/(^| )\w+=\S*$/.test(stem) &&
        OPERANDS.every((operand) => isHarmless(effectsOf(callOf(tool, `${stem} ${operand}`), setting))) &&
        !takesAValue(tool, stem, setting);
      return isOpenEnded && commandCandidate(tool, stem, prefixRule(tool, stem), setting);
    });
  }
}

/** In `git -C *` and `pnpm --filter *` the wildcard takes in the subcommand too. */
function takesAValue(tool: string, stem: string, setting: Setting): boolean {
  return / -\S+$/.test(stem) && !isHarmless(effectsOf(callOf(tool, `${stem} example deploy`), setting));
}

export function toolWish(call: Call, setting: Setting): Wish {
  const [{ tool }, subject] = [call, subjectOf(call)];
  const about = { tool, effects: effectsOf(call, setting), isPersonal: false };
  if (tool === "WebFetch") {
    const rule = domainRule(subject);
    // A name without a dot, or a number, is on this machine or its network.
    return /:[\w.-]+\.[a-z]+\)$/.test(rule)
      ? [{ ...about, rule, kind: "web", stem: rule.slice(rule.indexOf(":") + 1, -1) }]
      : [];
  }
  if (tool === "WebSearch") return [{ ...about, rule: tool, kind: "web", stem: tool }];
  if (tool === "Skill")
    return /^[\w:.-]+$/.test(subject)
      ? [{ ...about, rule: spellRule(tool, subject), kind: "tool", stem: subject }]
      : [];
  return /^mcp__[\w-]+$/.test(tool) ? [{ ...about, rule: tool, kind: "tool", stem: tool }] : [];
}

function isFed(call: Call, { operator, range }: PartTrace): boolean {
  return (
    (operator.startsWith("|") && operator !== "||") ||
    subjectOf(call).slice(range.start, range.end).includes("<")
  );
}

function pathWishes({ past, trace }: Judged): Wish[] {
  return objectionsOf(trace).flatMap(({ outcome }) => {
    const { cause, detail } = rootOutcome(outcome);
    if (cause.remedy !== "path-rule" || detail === undefined) return [];
    return [folderWish(cause.id === "outside-read" ? "Read" : "Edit", detail, past)];
  });
}

/** A prompt that no new rule bears on keeps its trace from round to round. */
const known = new WeakMap<Trace, Wish[]>();

/** One wish for each thing that stops the call. None if a rule of the person's own does. */
export function wishesOf(judged: Judged, targets: Targets, commands: CommandWishes): Wish[] {
  return remembered(known, judged.trace, () => wishesIn(judged, targets, commands));
}

function wishesIn(judged: Judged, targets: Targets, commands: CommandWishes): Wish[] {
  const { past, trace } = judged;
  const { call } = past;
  const setting = settingOfCall(targets, past);
  if (objectionsOf(trace).some(({ outcome }) => rootOutcome(outcome).rule)) return [];
  const access = READING_TOOLS.has(call.tool) ? "Read" : EDITING_TOOLS.has(call.tool) ? "Edit" : undefined;
  if (!commandLanguageOf(call.tool))
    return [access ? folderWish(access, subjectOf(call), past) : toolWish(call, setting)];
  const tool = call.tool === "PowerShell" ? call.tool : "Bash";
  if (!isHarmlessCall(targets, past)) return [];
  const unapproved = trace.parts.filter(({ outcome }) => outcome.decision !== "allow" && !outcome.rule);
  return [
    ...unapproved.map((part) => commands.for(tool, part.seenAs, setting, !isFed(call, part))),
    ...pathWishes(judged),
  ];
}
