import type { Sentence } from "../../../../trace/sentence";
import { MODELLED_RELEASE } from "../../context";
import { ODDITIES, UNPROVED_ODDITIES, type Unproved } from "../../oddities";
import { ownMode } from "../../settings/mode";
import { spansCommands } from "../command-shape";
import type { IndexedPolicy } from "../indexed-policy";

/** Whether each oddity that a proof leaves out can arise between two policies. */
const CAN_ARISE: Record<Unproved, (before: IndexedPolicy, after: IndexedPolicy) => boolean> = {
  "unsplit-only-if-prompting": (before, after) =>
    [...before.guards.rules, ...after.guards.rules].some(({ patterns }) => patterns.some(spansCommands)),
  "headless-unplain-denied": (_, after) => after.compiled.mode.usesClassifier,
};

/** What a proof about these two policies covers, and what it leaves out. */
export function claudeScope(before: IndexedPolicy, after: IndexedPolicy, modes: readonly string[]): Sentence {
  const inTerminal = ownMode(after.compiled, "terminal");
  const leftOut = [
    modes.includes(inTerminal) ? "other modes" : `other modes (a terminal starts in ${inTerminal} mode)`,
    "other settings files",
    "what a hook or the classifier answers",
    ...UNPROVED_ODDITIES.filter((name) => CAN_ARISE[name](before, after)).map(
      (name) => ODDITIES[name].unproved,
    ),
  ];
  return [
    `The proof covers calls to every tool, wrapped and compound commands included, in ${new Intl.ListFormat("en").format(modes)} mode, as whyask models Claude Code ${MODELLED_RELEASE}. `,
    `It does not cover ${new Intl.ListFormat("en", { type: "disjunction" }).format(leftOut)}.`,
  ];
}
