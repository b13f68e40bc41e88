import type { Sentence } from "../../../../trace/sentence";
import { MODELLED_RELEASE } from "../../context";
import { spansCommands } from "../command-shape";
import type { IndexedPolicy } from "../indexed-policy";

/** What a proof about these two policies covers. Where Claude Code is not monotone by accident, the case is left out by name. */
export function claudeScope(before: IndexedPolicy, after: IndexedPolicy): Sentence {
  const { mode, usesClassifier } = after.compiled.mode;
  const guards = [...before.guards.rules, ...after.guards.rules];
  const leftOut = [
    "other modes",
    "other settings files",
    "what a hook or the classifier answers",
    ...(guards.some(({ patterns }) => patterns.some(spansCommands))
      ? ["a line that a rule matches only because a wildcard runs on from one command into the next"]
      : []),
    ...(usesClassifier
      ? [
          "a read-only command on a line with a line break or other shell syntax, which can go to the classifier once a command beside it is no longer allowed",
        ]
      : []),
  ];
  return [
    `The proof covers calls to every tool, wrapped and compound commands included, in ${mode} mode, as whyask models Claude Code ${MODELLED_RELEASE}. `,
    `It does not cover ${new Intl.ListFormat("en", { type: "disjunction" }).format(leftOut)}.`,
  ];
}
