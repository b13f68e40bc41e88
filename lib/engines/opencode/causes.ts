import type { Cause } from "../../trace/trace";
import { RULE_CAUSE } from "../rule-file/judging";

export const CAUSES = {
  rule: RULE_CAUSE,
  unmatched: {
    id: "unmatched",
    label: "no rule",
    sentence: "No rule matches, and OpenCode runs whatever no rule stops.",
  },
  unchecked: {
    id: "unchecked",
    label: "not checked",
    sentence: "OpenCode does not put `cd`, `export`, tests, assignments or bare redirects to the rules.",
  },
  outside: {
    id: "outside",
    label: "outside the project",
    sentence: "It names a path in {}, outside the project, and no `external_directory` rule matches that.",
  },
} as const satisfies Record<string, Cause>;
