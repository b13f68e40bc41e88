import type { Cause } from "../../trace/trace";
import { RULE_CAUSE } from "../rule-file/judging";

export const CAUSES = {
  rule: RULE_CAUSE,
  sandboxed: {
    id: "sandboxed",
    label: "unmatched, in the sandbox",
    sentence: "No rule matches, so it runs unasked inside the sandbox.",
  },
  unconfined: {
    id: "unconfined",
    label: "unmatched, no sandbox",
    sentence: "No rule matches and the sandbox is off, so it runs unasked with full access.",
  },
  notSplit: {
    id: "not-split",
    label: "hidden from the rules",
    sentence: "Codex splits only lines of plain words, and {} hides this one from its rules.",
  },
  forcedRemoval: {
    id: "forced-removal",
    label: "forced removal",
    sentence: "No rule matches, and Codex asks about any `rm` with `-f`.",
  },
  untrusted: {
    id: "untrusted",
    label: "untrusted",
    sentence: "No rule matches, and the `untrusted` approval policy asks about all such commands.",
  },
  escalated: {
    id: "escalated",
    label: "leaves the sandbox",
    sentence: "No rule matches, and the model has asked to leave the sandbox.",
  },
  never: {
    id: "never",
    label: "never asks",
    sentence: "The `never` approval policy refuses what would have asked.",
  },
} as const satisfies Record<string, Cause>;
